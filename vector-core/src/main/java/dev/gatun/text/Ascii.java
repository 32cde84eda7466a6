package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;

/** Writes pieces of text to native memory. Each method takes where to write, and gives the address after it. */
public final class Ascii {
    /** Room for the text of any value that is not a string. */
    public static final int LONGEST_VALUE = 96;

    private static final long WORD_OF_DIGITS = 100_000_000;

    private Ascii() {}

    public static long put(long at, char character) {
        Raw.putByte(at, (byte) character);
        return at + 1;
    }

    public static long put(long at, String text) {
        for (int index = 0; index < text.length(); index++) {
            Raw.putByte(at + index, (byte) text.charAt(index));
        }
        return at + text.length();
    }

    /** The digits of a value's magnitude, with zeros in front up to {@code width}. Spoils up to 7 bytes after them. */
    public static long digits(long at, long value, int width) {
        if (width > Long.BYTES || value >= WORD_OF_DIGITS || value <= -WORD_OF_DIGITS) {
            long last = digits(at, value / WORD_OF_DIGITS, width - Long.BYTES);
            return fewDigits(last, Math.abs(value % WORD_OF_DIGITS), Long.BYTES);
        }
        return fewDigits(at, Math.abs(value), Math.max(width, 1));
    }

    /** Splits a number of up to eight digits into halves, quarters and digits, all at once (after Paul Khuong). */
    private static long fewDigits(long at, long value, int width) {
        long upper = (value * 109_951_163) >>> 40;
        long halves = upper | (value - 10_000 * upper) << 32;
        long hundreds = ((halves * 10_486) >>> 20) & 0x7F_0000_007FL;
        long quarters = hundreds | (halves - 100 * hundreds) << 16;
        long tens = ((quarters * 103) >>> 10) & 0x000F_000F_000F_000FL;
        long digits = tens | (quarters - 10 * tens) << 8;
        int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - width);
        Raw.putLong(at, (digits | 0x3030_3030_3030_3030L) >>> (Byte.SIZE * zeros));
        return at + Long.BYTES - zeros;
    }

    public static long signed(long at, long value) {
        return digits(value < 0 ? put(at, '-') : at, value, 1);
    }

    public static void commit(long start, long end, Output out) {
        out.commit((int) (end - start));
    }
}
