package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Int128;
import dev.gatun.type.DecimalType;
import java.math.BigDecimal;
import java.util.Locale;

/** Writes numbers and booleans as text. */
public final class NumberFormatter {
    private static final int CHUNK_DIGITS = DecimalType.MAX_LONG_PRECISION;
    private static final long CHUNK = Int128.powerOfTen(CHUNK_DIGITS);
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GREATEST_PLAIN_EXPONENT = 15;

    private NumberFormatter() {}

    public static void ofBit(boolean value, Output out) {
        putWord(value ? "true" : "false", out);
    }

    public static void ofInt(int scale, int fewestDigits, int value, Output out) {
        ofLong(scale, fewestDigits, value, out);
    }

    /** {@code fewestDigits} is more than the scale if a zero stands before the point of a fraction. */
    public static void ofLong(int scale, int fewestDigits, long value, Output out) {
        long start = out.reserve(Ascii.LONGEST_VALUE);
        long end = Ascii.digits(value < 0 ? Ascii.put(start, '-') : start, value, fewestDigits);
        Ascii.commit(start, insertPoint(end, scale), out);
    }

    public static void ofWide(int scale, int fewestDigits, long high, long low, Output out) {
        if (Int128.fitsLong(high, low)) {
            ofLong(scale, fewestDigits, low, out);
            return;
        }
        long start = out.reserve(Ascii.LONGEST_VALUE);
        long at = high < 0 ? Ascii.put(start, '-') : start;
        long end = wideDigits(at, Int128.signedHigh(high, high, low), Int128.signedLow(high, low), fewestDigits);
        Ascii.commit(start, insertPoint(end, scale), out);
    }

    public static void ofFloat(float value, Output out) {
        StringBuilder text = emptyBuilder(out).append(value);
        if (value != 0 && Math.abs(value) < 100 * Float.MIN_VALUE) {
            String digit = String.format(Locale.ROOT, "%.0E", new BigDecimal(value));
            text = Float.parseFloat(digit) == value ? emptyBuilder(out).append(digit) : text;
        }
        rewrite(value, text, out);
    }

    /** The fewest digits that read back as the same value. */
    public static void ofDouble(double value, Output out) {
        StringBuilder text = emptyBuilder(out).append(value);
        // Java writes at least two digits, which for the very smallest values is one too many.
        if (value != 0 && Math.abs(value) < 100 * Double.MIN_VALUE) {
            String digit = String.format(Locale.ROOT, "%.0E", new BigDecimal(value));
            text = Double.parseDouble(digit) == value ? emptyBuilder(out).append(digit) : text;
        }
        rewrite(value, text, out);
    }

    static void putWord(String word, Output out) {
        long start = out.reserve(word.length());
        Ascii.commit(start, Ascii.put(start, word), out);
    }

    private static StringBuilder emptyBuilder(Output out) {
        StringBuilder builder = out.workspace(StringBuilder.class, StringBuilder::new);
        builder.setLength(0);
        return builder;
    }

    /** From Java's form of a float to DuckDB's. */
    private static void rewrite(double value, StringBuilder text, Output out) {
        if (!Double.isFinite(value)) {
            putWord(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf", out);
            return;
        }
        long start = out.reserve(Ascii.LONGEST_VALUE);
        int marker = text.indexOf("E");
        if (marker < 0) {
            for (int index = 0; index < text.length(); index++) {
                Ascii.put(start + index, text.charAt(index));
            }
            out.commit(text.length());
            return;
        }
        long digits = 0;
        int count = 0;
        for (int index = 0; index < marker; index++) {
            if (Scanner.isDigit(text.charAt(index))) {
                digits = digits * 10 + text.charAt(index) - '0';
                count++;
            }
        }
        for (; digits % 10 == 0; count--) {
            digits /= 10;
        }
        int exponent = Integer.parseInt(text, marker + 1, text.length(), 10);
        Ascii.commit(start, layOut(value < 0 ? Ascii.put(start, '-') : start, digits, count, exponent), out);
    }

    private static long layOut(long at, long digits, int count, int exponent) {
        if (exponent < LEAST_PLAIN_EXPONENT || exponent > GREATEST_PLAIN_EXPONENT) {
            long end = insertPoint(Ascii.digits(at, digits, 1), count - 1);
            return Ascii.digits(Ascii.put(end, exponent < 0 ? "e-" : "e+"), exponent, 2);
        }
        int places = Math.max(count - 1 - exponent, 1);
        long padded = digits * Int128.powerOfTen(places - (count - 1 - exponent));
        return insertPoint(Ascii.digits(at, padded, places + 1), places);
    }

    private static long wideDigits(long at, long high, long low, int width) {
        if (high == 0 && low >= 0) {
            return Ascii.digits(at, low, width);
        }
        long upperLow = Int128.quotientLow(high, low, 0, CHUNK);
        long end = wideDigits(at, Int128.quotientHigh(high, 0, CHUNK), upperLow, width - CHUNK_DIGITS);
        return Ascii.digits(end, low - upperLow * CHUNK, CHUNK_DIGITS);
    }

    /** Puts a point before the last {@code places} digits, if there are to be any. */
    private static long insertPoint(long end, int places) {
        if (places == 0) {
            return end;
        }
        for (long at = end; at > end - places; at--) {
            Raw.putByte(at, Raw.getByte(at - 1));
        }
        Ascii.put(end - places, '.');
        return end + 1;
    }
}
