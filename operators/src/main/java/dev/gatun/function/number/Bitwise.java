package dev.gatun.function.number;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.Operation;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;

/** The operators on the bits of integers, in two's complement. {@code bits} is the width of the operand's type. */
public final class Bitwise {
    private Bitwise() {}

    public static int andInt(int left, int right) {
        return left & right;
    }

    public static int orInt(int left, int right) {
        return left | right;
    }

    public static int xorInt(int left, int right) {
        return left ^ right;
    }

    public static long andLong(long left, long right) {
        return left & right;
    }

    public static long orLong(long left, long right) {
        return left | right;
    }

    public static long xorLong(long left, long right) {
        return left ^ right;
    }

    /** Checked, like the next two, because 38 digits do not fill 128 bits. */
    public static void andWide(
            Operation operation, ExactRange range, long high, long low, long otherHigh, long otherLow, Output out) {
        if (!WideIntegers.put(range, high & otherHigh, low & otherLow, out)) {
            throw operation.overflow(high, low, otherHigh, otherLow);
        }
    }

    public static void orWide(
            Operation operation, ExactRange range, long high, long low, long otherHigh, long otherLow, Output out) {
        if (!WideIntegers.put(range, high | otherHigh, low | otherLow, out)) {
            throw operation.overflow(high, low, otherHigh, otherLow);
        }
    }

    public static void xorWide(
            Operation operation, ExactRange range, long high, long low, long otherHigh, long otherLow, Output out) {
        if (!WideIntegers.put(range, high ^ otherHigh, low ^ otherLow, out)) {
            throw operation.overflow(high, low, otherHigh, otherLow);
        }
    }

    public static int leftInt(Operation operation, ExactRange range, int value, int places) {
        return (int) leftLong(operation, range, value, places);
    }

    public static long leftLong(Operation operation, ExactRange range, long value, long places) {
        if ((value | places) < 0) {
            throw negativeShift();
        }
        if (value > range.greatestLow() >> Math.min(places, Long.SIZE - 1)) {
            throw operation.overflow(value, places);
        }
        return value << places;
    }

    public static void leftWide(
            Operation operation, ExactRange range, long high, long low, long placesHigh, long places, Output out) {
        if ((high | placesHigh) < 0) {
            throw negativeShift();
        }
        boolean keepsBits = placesHigh == 0 && places >= 0 && places < Int128.leadingZeros(high, low);
        long shiftedLow = places < Long.SIZE ? low << places : 0;
        if (!WideIntegers.put(range, Int128.shiftedHigh(high, low, (int) places), shiftedLow, out)
                || (!keepsBits && (high | low) != 0)) {
            throw operation.overflow(high, low, placesHigh, places);
        }
    }

    public static int rightInt(int bits, int value, int places) {
        return places >= 0 && places < bits ? value >> places : 0;
    }

    public static long rightLong(int bits, long value, long places) {
        return places >= 0 && places < bits ? value >> places : 0;
    }

    public static void rightWide(int bits, long high, long low, long placesHigh, long places, Output out) {
        if (placesHigh != 0 || places < 0 || places >= bits) {
            out.int128(0, 0);
        } else if (places >= Long.SIZE) {
            out.int128(high >> 63, high >> places);
        } else {
            // Two shifts to the left, because one by 64 would shift nothing.
            out.int128(high >> places, (low >>> places) | (high << 1 << (63 - places)));
        }
    }

    public static int countInt(int bits, int value) {
        return Integer.bitCount(value << (Integer.SIZE - bits));
    }

    public static int countLong(int bits, long value) {
        return Long.bitCount(value << (Long.SIZE - bits));
    }

    /** The count is a TINYINT, which 128 does not fit. */
    public static int countWide(Operation operation, long high, long low) {
        if ((high & low) == -1) {
            throw operation.overflow(high, low);
        }
        return Long.bitCount(high) + Long.bitCount(low);
    }

    private static GatunException negativeShift() {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, "neither side of << may be negative");
    }
}
