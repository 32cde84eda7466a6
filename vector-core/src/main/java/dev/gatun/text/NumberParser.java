package dev.gatun.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;

/** Reads numbers and booleans from text. An underscore may stand between two digits. */
public final class NumberParser {
    private static final long INVALID = Long.MIN_VALUE;

    /** Far past any exponent that matters, and far from overflow. */
    private static final long GREATEST_EXPONENT = 1L << 40;

    /** Ten times a value with a high word up to this still fits 127 bits, and anything above has 38 digits. */
    private static final long ROOM_FOR_A_DIGIT = Long.MAX_VALUE / 10 - 1;

    private NumberParser() {}

    public static boolean toBoolean(CastStep step, long text, int length, Output out) {
        Scanner in = Scanner.over(text, length, out);
        if (in.takeLast("true") || in.takeLast("t") || in.takeLast("yes") || in.takeLast("y") || in.takeLast("1")) {
            return true;
        }
        if (!(in.takeLast("false") || in.takeLast("f") || in.takeLast("no") || in.takeLast("n") || in.takeLast("0"))) {
            step.rejectText(text, length, out);
        }
        return false;
    }

    public static int toInt(CastStep step, ExactRange range, int scale, long text, int length, Output out) {
        return (int) toLong(step, range, scale, text, length, out);
    }

    public static long toLong(CastStep step, ExactRange range, int scale, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        return readExact(in, step, scale) && range.holds(in.high, in.low) ? in.low : step.rejectText(text, length, out);
    }

    public static void toWide(CastStep step, ExactRange range, int scale, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        if (readExact(in, step, scale) && range.holds(in.high, in.low)) {
            out.int128(in.high, in.low);
        } else {
            step.rejectText(text, length, out);
        }
    }

    public static float toFloat(CastStep step, long text, int length, Output out) {
        return (float) toDouble(step, text, length, out);
    }

    public static double toDouble(CastStep step, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        int sign = in.sign();
        if (in.takeLast("inf") || in.takeLast("infinity")) {
            return sign * Double.POSITIVE_INFINITY;
        }
        if (in.takeLast("nan")) {
            return Double.NaN;
        }
        long start = in.position;
        if (skipNumber(in) == INVALID) {
            return step.rejectText(text, length, out);
        }
        byte[] plain = in.bytes(length);
        int count = 0;
        for (long at = start; at < in.end; at++) {
            plain[count] = Raw.getByte(at);
            count += plain[count] == '_' ? 0 : 1;
        }
        // Rounding to a double first could give the wrong float.
        return sign
                * (step.to() == PrimitiveType.FLOAT
                        ? (double) JavaFloatParser.parseFloat(plain, 0, count)
                        : JavaDoubleParser.parseDouble(plain, 0, count));
    }

    /** Leaves the unscaled value in the scanner. Halves go away from zero. */
    private static boolean readExact(Scanner in, CastStep step, int scale) {
        in.high = 0;
        in.low = 0;
        if (step.to() instanceof PrimitiveType && (in.peek(1) == 'x' || in.peek(1) == 'b') && in.take('0')) {
            return readRadix(in, in.peek(0) == 'x' ? 16 : 2);
        }
        int sign = in.sign();
        long start = in.position;
        long plain = scale == 0 ? in.number(1, DecimalType.MAX_LONG_PRECISION) : -1;
        if (plain >= 0 && in.atEnd()) {
            in.low = plain;
        } else {
            in.position = start;
            long wholeDigits = skipNumber(in);
            in.position = start;
            if (wholeDigits == INVALID || !readDigits(in, wholeDigits + scale)) {
                return false;
            }
        }
        in.high = Int128.signedHigh(sign, in.high, in.low);
        in.low = Int128.signedLow(sign, in.low);
        return true;
    }

    /** Reads the first {@code count} digits, padded with zeros, and rounds by the next. */
    private static boolean readDigits(Scanner in, long count) {
        for (long index = 0; index <= count; index++) {
            while (in.peek(0) == '_' || in.peek(0) == '.') {
                in.position++;
            }
            int digit = in.digit();
            if (digit < 0 && (in.high | in.low) == 0) {
                return true;
            }
            if (!(index < count ? append(in, 10, Math.max(digit, 0)) : digit < 5 || append(in, 1, 1))) {
                return false;
            }
        }
        return true;
    }

    private static boolean readRadix(Scanner in, int radix) {
        in.position++;
        do {
            int digit = in.peek(0) < 128 ? Character.digit(in.peek(0), radix) : -1;
            if (digit < 0 || in.high != 0 || !append(in, radix, digit)) {
                return false;
            }
            in.position++;
        } while (in.take('_') || !in.atEnd());
        return true;
    }

    private static boolean append(Scanner in, int radix, int digit) {
        if (radix > 1 && in.high > ROOM_FOR_A_DIGIT) {
            return false;
        }
        long low = in.low * radix;
        in.high = Int128.sumHigh(Int128.productHigh(in.high, in.low, 0, radix), low, 0, digit);
        in.low = low + digit;
        return true;
    }

    /** Checks an unsigned number, and gives how many of its digits stand before the point once the exponent moves it. */
    private static long skipNumber(Scanner in) {
        long whole = skipDigits(in);
        long fraction = in.take('.') ? skipDigits(in) : 0;
        long exponent = 0;
        if (in.take('e')) {
            int sign = in.sign();
            if (!Scanner.isDigit(in.peek(0))) {
                return INVALID;
            }
            for (int digit = in.digit(); digit >= 0; digit = in.digit()) {
                exponent = Math.min(exponent * 10 + digit, GREATEST_EXPONENT);
            }
            exponent *= sign;
        }
        return whole + fraction > 0 && in.atEnd() ? whole + exponent : INVALID;
    }

    private static long skipDigits(Scanner in) {
        long count = 0;
        while (in.digit() >= 0) {
            count++;
            if (Scanner.isDigit(in.peek(1))) {
                in.take('_');
            }
        }
        return count;
    }
}
