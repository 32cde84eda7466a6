package dev.gatun.csv.value;

import dev.gatun.memory.Raw;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Int128;
import java.util.stream.IntStream;

/** Reads the usual forms of values eight bytes at a time. The text must be padded. */
public final class Words {
    /** What a reader gives for text that it leaves to a more thorough one. */
    public static final long OTHER = Long.MIN_VALUE;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = ONES << 7;
    private static final int PLACE_BITS = 4;
    private static final int LONGEST_FIXED = 16;

    private static final int FIRST_YEAR = 1900;
    private static final int MONTHS = 12 * 300;
    /** The first day of each month from the first year on. */
    private static final int[] MONTH_STARTS = IntStream.rangeClosed(0, MONTHS)
            .map(month -> (int) Days.of(FIRST_YEAR + month / 12, month % 12 + 1, 1))
            .toArray();

    private Words() {}

    /** Where a byte first occurs, or {@code length}. */
    public static int indexOf(long text, int length, int wanted) {
        for (int at = 0; at < length; at += 8) {
            int found = indexIn(Raw.getLong(text + at), wanted);
            if (found < 8) {
                return Math.min(at + found, length);
            }
        }
        return length;
    }

    /** Up to 18 digits with no leading zero. */
    public static long unsigned(long text, int length) {
        boolean plain = length >= 1 && length <= 18 && (Raw.getByte(text) != '0' || length == 1);
        return plain ? digits(text, length) : OTHER;
    }

    /** Digits with no leading zero and perhaps a point, for {@link #unscaled} and {@link #places}. */
    public static long fixed(long text, int length, int point) {
        long word = Raw.getLong(text);
        int whole = length <= 8 ? Math.min(indexIn(word, point), length) : indexOf(text, length, point);
        int places = length - whole - 1;
        if (whole == 0 || places == 0 || length > LONGEST_FIXED || ((byte) word == '0' && whole > 1)) {
            return OTHER;
        }
        long value;
        if (places < 0) {
            places = 0;
            value = digits(text, length);
        } else if (length <= 8) {
            long before = ~(-1L << (8 * whole));
            value = upToEight((word & before) | ((word >>> 8) & ~before), length - 1);
        } else {
            value = join(digits(text, whole), digits(text + whole + 1, places), places);
        }
        return value < 0 ? OTHER : value << PLACE_BITS | places;
    }

    public static long unscaled(long fixed) {
        return fixed >>> PLACE_BITS;
    }

    public static int places(long fixed) {
        return (int) fixed & ((1 << PLACE_BITS) - 1);
    }

    /** The days of ten bytes such as 2024-01-31. */
    public static long date(long text) {
        long word = Raw.getLong(text);
        long packed = (word & 0xFFFF_FFFFL) | (word >>> 40 & 0xFFFF) << 32 | (long) Raw.getShort(text + 8) << 48;
        long digits = packed ^ '0' * ONES;
        if ((word & 0xFF00_00FF_0000_0000L) != 0x2D00_002D_0000_0000L || !areDigits(digits)) {
            return OTHER;
        }
        long pairs = pairs(digits);
        int year = (int) (pairs & 0xFF) * 100 + (int) (pairs >>> 16 & 0xFF);
        int month = (int) (pairs >>> 32 & 0xFF);
        int day = (int) (pairs >>> 48);
        int index = 12 * (year - FIRST_YEAR) + month - 1;
        if (month < 1 || month > 12 || day < 1 || index < 0 || index >= MONTHS) {
            return OTHER;
        }
        int days = MONTH_STARTS[index] + day - 1;
        return days < MONTH_STARTS[index + 1] ? days : OTHER;
    }

    /** The seconds of eight bytes such as 23:59:00. */
    public static long time(long text) {
        long digits = Raw.getLong(text) ^ 0x3030_3A30_303A_3030L;
        long pairs = digits * 10 + (digits >>> 8);
        long hours = pairs & 0xFF;
        long minutes = pairs >>> 24 & 0xFF;
        long seconds = pairs >>> 48 & 0xFF;
        boolean valid = (digits & 0xFF_0000_FF00_00L) == 0 && areDigits(digits);
        return valid && hours < 24 && minutes < 60 && seconds < 60 ? (hours * 60 + minutes) * 60 + seconds : OTHER;
    }

    /** From 1 to 18 of them. */
    public static long digits(long text, int length) {
        if (length <= 8) {
            return upToEight(Raw.getLong(text), length);
        }
        long last = upToEight(Raw.getLong(text + length - 8), 8);
        if (length <= 16) {
            return join(upToEight(Raw.getLong(text), length - 8), last, 8);
        }
        long first = upToEight(Raw.getLong(text), length - 16);
        return join(join(first, upToEight(Raw.getLong(text + length - 16), 8), 8), last, 8);
    }

    private static long join(long high, long low, int lowDigits) {
        return (high | low) < 0 ? OTHER : high * Int128.powerOfTen(lowDigits) + low;
    }

    /** Digits join in pairs, then fours, then all eight, by one multiplication each. */
    private static long upToEight(long word, int count) {
        long digits = (word ^ '0' * ONES) << (64 - 8 * count);
        long fours = (pairs(digits) * (1 + (100 << 16))) >>> 16 & 0x0000_FFFF_0000_FFFFL;
        return areDigits(digits) ? (fours * (1 + (10_000L << 32))) >>> 32 : OTHER;
    }

    private static long pairs(long digits) {
        return (digits * (1 + (10 << 8))) >>> 8 & 0x00FF_00FF_00FF_00FFL;
    }

    private static boolean areDigits(long bytes) {
        return ((bytes + (0x80 - 10) * ONES | bytes) & HIGH_BITS) == 0;
    }

    private static int indexIn(long word, int wanted) {
        long difference = word ^ wanted * ONES;
        return Long.numberOfTrailingZeros((difference - ONES) & ~difference & HIGH_BITS) >>> 3;
    }
}
