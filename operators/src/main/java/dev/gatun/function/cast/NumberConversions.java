package dev.gatun.function.cast;

import dev.gatun.column.Output;
import dev.gatun.function.number.Floats;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;
import dev.gatun.text.CastStep;

/** Conversions among BOOLEAN and the number types. */
public final class NumberConversions {
    private static final long EXACT_IN_DOUBLE = 1L << Double.PRECISION;
    private static final double LAST_EXACT_POWER_OF_TEN = 1e22;

    private NumberConversions() {}

    public static int booleanToInt(boolean value) {
        return value ? 1 : 0;
    }

    public static int longToInt(CastStep step, ExactRange range, long value, Output out) {
        return (int) longToLong(step, range, value, out);
    }

    public static long longToLong(CastStep step, ExactRange range, long value, Output out) {
        return range.holds(value) ? value : step.reject(value, out);
    }

    public static int wideToInt(CastStep step, ExactRange range, long high, long low, Output out) {
        return (int) wideToLong(step, range, high, low, out);
    }

    public static long wideToLong(CastStep step, ExactRange range, long high, long low, Output out) {
        return Int128.fitsLong(high, low) && range.holds(low) ? low : step.rejectWide(high, low, out);
    }

    public static void wideToWide(CastStep step, ExactRange range, long high, long low, Output out) {
        out.int128(high, low);
        if (!range.holds(high, low)) {
            step.rejectWide(high, low, out);
        }
    }

    public static double intToDouble(int value) {
        return value;
    }

    public static double longToDouble(long value) {
        return (double) value;
    }

    public static float longToFloat(long value) {
        return (float) value;
    }

    /** The nearest double to a decimal. {@code unit} is ten to the scale, as a double and then exactly. */
    public static double decimalToDouble(double unit, long unitLow, long value) {
        return Long.compareUnsigned(value + EXACT_IN_DOUBLE, 2 * EXACT_IN_DOUBLE) <= 0
                ? value / unit
                : Int128.ratio(value >> 63, value, 0, unitLow);
    }

    public static double wideToDouble(double unit, long unitHigh, long unitLow, long high, long low) {
        boolean bothExact = Int128.fitsLong(high, low)
                && Long.compareUnsigned(low + EXACT_IN_DOUBLE, 2 * EXACT_IN_DOUBLE) <= 0
                && unit <= LAST_EXACT_POWER_OF_TEN;
        return bothExact ? low / unit : Int128.ratio(high, low, unitHigh, unitLow);
    }

    public static double floatToDouble(float value) {
        return value;
    }

    /** For a value that is known to be in range. */
    public static float roundToFloat(double value) {
        return (float) value;
    }

    public static float doubleToFloat(CastStep step, double value, Output out) {
        float rounded = (float) value;
        return Float.isFinite(rounded) || !Double.isFinite(value) ? rounded : step.rejectDouble(value, out);
    }

    public static int doubleToInt(CastStep step, ExactRange range, double unit, double value, Output out) {
        return (int) doubleToLong(step, range, unit, value, out);
    }

    /** {@code unit} is ten to a decimal's scale, or zero for an integer type. */
    public static long doubleToLong(CastStep step, ExactRange range, double unit, double value, Output out) {
        double whole = unscaled(unit, value);
        return whole >= -0x1p63 && whole < 0x1p63 && range.holds((long) whole)
                ? (long) whole
                : step.rejectDouble(value, out);
    }

    public static void doubleToWide(CastStep step, ExactRange range, double unit, double value, Output out) {
        double whole = unscaled(unit, value);
        double magnitude = Math.abs(whole);
        long magnitudeHigh = (long) (magnitude * 0x1p-64);
        double rest = magnitude - magnitudeHigh * 0x1p64;
        long magnitudeLow = rest < 0x1p63 ? (long) rest : (long) (rest - 0x1p63) ^ Long.MIN_VALUE;
        long sign = whole < 0 ? -1 : 0;
        long high = Int128.signedHigh(sign, magnitudeHigh, magnitudeLow);
        long low = Int128.signedLow(sign, magnitudeLow);
        out.int128(high, low);
        if (!(magnitude < 0x1p127 && range.holds(high, low))) {
            step.rejectDouble(value, out);
        }
    }

    /** Halves go to the even integer, but away from zero in a decimal. */
    private static double unscaled(double unit, double value) {
        return unit == 0 ? Math.rint(value) : Floats.round(value * unit);
    }
}
