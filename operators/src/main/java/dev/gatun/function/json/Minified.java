package dev.gatun.function.json;

import dev.gatun.column.Output;
import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Writes a node in the one form that DuckDB gives it: no spaces, the fewest escapes, and the shortest numbers. */
final class Minified {
    /** As 1e20 does, which is written out. */
    private static final int MOST_GROWTH = 19;
    /** Up to here, every decimal is the shortest text of its double. */
    private static final int EXACT_DIGITS = 15;

    private static final int MOST_WHOLE_DIGITS = 21;
    private static final int MOST_LEADING_ZEROS = 5;
    /** The bytes of 0.000000. */
    private static final long SIX_ZEROS = 0x3030_3030_3030_2E30L;

    private Minified() {}

    static void write(JsonTape tape, int root, Output out) {
        int after = tape.next(root);
        long start = out.reserve(tape.end(root) - tape.start(root) + (long) MOST_GROWTH * (after - root));
        long to = start;
        long from = tape.start(root);
        for (int node = root; node != after; node++) {
            if (!tape.isContainer(node)) {
                to = scalar(tape, node, punctuation(from, tape.start(node), to));
                from = tape.end(node);
            }
        }
        out.commit((int) (punctuation(from, tape.end(root), to) - start));
    }

    private static long punctuation(long from, long end, long start) {
        long to = start;
        byte previous = 0;
        for (long at = from; at != end; at++) {
            byte next = Raw.getByte(at);
            if (next > ' ') {
                to -= previous == ',' && (next == ']' || next == '}') ? 1 : 0;
                Raw.putByte(to++, next);
                previous = next;
            }
        }
        return to;
    }

    private static long scalar(JsonTape tape, int node, long to) {
        long start = tape.start(node);
        long end = tape.end(node);
        if (!tape.isMarked(node)) {
            return copy(Raw.getShort(start) == ('-' | '0' << 8) ? start + 1 : start, end, to);
        }
        if (Raw.getByte(start) == '"') {
            return Escapes.resolve(start, end, true, to);
        }
        return Raw.getByte(end - 1) > '9' ? copy(start, end, to) : real(start, end, to);
    }

    private static long real(long start, long end, long to) {
        long digits = Raw.getByte(start) == '-' ? start + 1 : start;
        boolean isPlain = Raw.getLong(digits) != SIX_ZEROS;
        for (long at = digits; at != end; at++) {
            isPlain &= Raw.getByte(at) <= '9';
        }
        long last = end;
        while (isPlain && Raw.getByte(last - 1) == '0' && Raw.getByte(last - 2) != '.') {
            last--;
        }
        if (isPlain && last - digits <= EXACT_DIGITS + 1) {
            return copy(start, last, to);
        }
        double value =
                Double.parseDouble(new String(Raw.getBytes(digits, (int) (end - digits)), StandardCharsets.ISO_8859_1));
        return Double.isInfinite(value) ? copy(start, end, to) : Ascii.put(copy(start, digits, to), shortest(value));
    }

    private static String shortest(double value) {
        String text = Double.toString(value);
        if (text.indexOf('E') < 0) {
            return text;
        }
        BigDecimal number = new BigDecimal(text).stripTrailingZeros();
        int wholeDigits = number.precision() - number.scale();
        if (wholeDigits >= -MOST_LEADING_ZEROS && wholeDigits <= MOST_WHOLE_DIGITS) {
            return number.toPlainString() + (number.scale() > 0 ? "" : ".0");
        }
        return text.replace(".0E", "E").replace('E', 'e');
    }

    private static long copy(long start, long end, long to) {
        Utf8.copyPadded(start, to, (int) (end - start));
        return to + (end - start);
    }
}
