package dev.gatun.function.number;

import dev.gatun.column.Output;
import dev.gatun.memory.Memory;
import dev.gatun.scalar.Int128;

/** Picks between two values of a lane. {@code direction} is 1 for the greater and -1 for the lesser. */
public final class Choices {
    private Choices() {}

    public static boolean extremeBit(int direction, boolean left, boolean right) {
        return direction > 0 ? left || right : left && right;
    }

    public static int extremeInt(int direction, int left, int right) {
        return direction > 0 ? Math.max(left, right) : Math.min(left, right);
    }

    public static long extremeLong(int direction, long left, long right) {
        return direction > 0 ? Math.max(left, right) : Math.min(left, right);
    }

    public static float extremeFloat(int direction, float left, float right) {
        return (float) extremeDouble(direction, left, right);
    }

    public static double extremeDouble(int direction, double left, double right) {
        return direction * order(left, right) >= 0 ? left : right;
    }

    public static void extremeWide(
            int direction, long leftHigh, long leftLow, long rightHigh, long rightLow, Output out) {
        boolean left = direction * Int128.compare(leftHigh, leftLow, rightHigh, rightLow) >= 0;
        out.int128(left ? leftHigh : rightHigh, left ? leftLow : rightLow);
    }

    public static void extremeBytes(int direction, long left, int leftLength, long right, int rightLength, Output out) {
        boolean first = direction * Memory.compare(left, leftLength, right, rightLength) >= 0;
        out.slice(first ? left : right, first ? leftLength : rightLength);
    }

    public static boolean betweenDouble(double value, double low, double high) {
        return order(value, low) >= 0 && order(value, high) <= 0;
    }

    public static boolean betweenWide(
            long high, long low, long leastHigh, long leastLow, long greatestHigh, long greatestLow) {
        return Int128.compare(high, low, leastHigh, leastLow) >= 0
                && Int128.compare(high, low, greatestHigh, greatestLow) <= 0;
    }

    public static double nullIfDouble(double value, double unwanted, Output out) {
        if (order(value, unwanted) == 0) {
            out.setNull();
        }
        return value;
    }

    public static void nullIfWide(long high, long low, long unwantedHigh, long unwantedLow, Output out) {
        out.int128(high, low);
        if (high == unwantedHigh && low == unwantedLow) {
            out.setNull();
        }
    }

    /** SQL's order: the two zeros are equal, and NaN is greatest. */
    private static int order(double left, double right) {
        return left == right ? 0 : Double.compare(left, right);
    }
}
