package dev.gatun.function.number;

import dev.gatun.function.Operation;
import java.math.RoundingMode;
import java.util.stream.IntStream;

/** FLOAT and DOUBLE arithmetic, by IEEE 754: a result out of range is infinite, not an error. */
public final class Floats {
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, 309)
            .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
            .toArray();

    private static final double JUST_UNDER_HALF = Math.nextDown(0.5);

    private Floats() {}

    /** The nearest double, or infinity. */
    public static double powerOfTen(long exponent) {
        return POWERS_OF_TEN[(int) Math.min(exponent, POWERS_OF_TEN.length - 1)];
    }

    public static double addDouble(double left, double right) {
        return left + right;
    }

    public static double subtractDouble(double left, double right) {
        return left - right;
    }

    public static double multiplyDouble(double left, double right) {
        return left * right;
    }

    public static double divideDouble(double left, double right) {
        return left / right;
    }

    public static double remainderDouble(double left, double right) {
        return left % right;
    }

    /** The operator {@code //}, which unlike {@code /} refuses zero. */
    public static double quotientDouble(Operation operation, double left, double right) {
        if (right == 0) {
            throw operation.divisionByZero(Double.doubleToLongBits(left), 0);
        }
        return left / right;
    }

    public static double negateDouble(double value) {
        return -value;
    }

    public static double absDouble(double value) {
        return Math.abs(value);
    }

    public static float addFloat(float left, float right) {
        return left + right;
    }

    public static float subtractFloat(float left, float right) {
        return left - right;
    }

    public static float multiplyFloat(float left, float right) {
        return left * right;
    }

    public static float divideFloat(float left, float right) {
        return left / right;
    }

    public static float remainderFloat(float left, float right) {
        return left % right;
    }

    public static float quotientFloat(Operation operation, float left, float right) {
        return (float) quotientDouble(operation, left, right);
    }

    public static float negateFloat(float value) {
        return -value;
    }

    public static float absFloat(float value) {
        return Math.abs(value);
    }

    public static int sign(double value) {
        return (int) Math.signum(value);
    }

    public static double floor(double value) {
        return Math.floor(value);
    }

    public static double ceil(double value) {
        return Math.ceil(value);
    }

    public static double trunc(double value) {
        return Math.copySign(Math.floor(Math.abs(value)), value);
    }

    /** Halves go away from zero. */
    public static double round(double value) {
        // A half itself would carry the number just below a half up to one.
        return Math.copySign(Math.floor(Math.abs(value) + JUST_UNDER_HALF), value);
    }

    /** To the next even number away from zero. */
    public static double even(double value) {
        double whole = Math.ceil(Math.abs(value));
        return Math.copySign(2 * Math.ceil(whole / 2), value);
    }

    public static double roundToPlaces(RoundingMode mode, double value, int places) {
        double unit = powerOfTen(Math.abs((long) places));
        double scaled = places < 0 ? value / unit : value * unit;
        double whole = mode == RoundingMode.HALF_UP
                ? round(scaled)
                : mode == RoundingMode.DOWN ? trunc(scaled) : Math.rint(scaled);
        double result = places < 0 ? whole * unit : whole / unit;
        if (Double.isFinite(result)) {
            return result;
        }
        return whole == 0 ? 0 : value;
    }

    public static double power(double base, double exponent) {
        // Java departs from IEEE 754 here, and answers NaN.
        boolean one = base == 1 || (base == -1 && Double.isInfinite(exponent));
        return one ? 1 : Math.pow(base, exponent);
    }

    public static double floorDivideDouble(double left, double right) {
        return Math.floor(left / right);
    }

    public static double floorRemainderDouble(double left, double right) {
        return left - right * floorDivideDouble(left, right);
    }

    public static float floorDivideFloat(float left, float right) {
        return (float) Math.floor(left / right);
    }

    public static float floorRemainderFloat(float left, float right) {
        return left - right * floorDivideFloat(left, right);
    }

    public static double nextAfterDouble(double value, double toward) {
        return Math.nextAfter(value, toward);
    }

    public static float nextAfterFloat(float value, float toward) {
        return Math.nextAfter(value, toward);
    }

    public static boolean signBit(double value) {
        return Double.doubleToRawLongBits(value) < 0;
    }

    public static boolean isNan(double value) {
        return Double.isNaN(value);
    }

    public static boolean isInfinite(double value) {
        return Double.isInfinite(value);
    }

    public static boolean isFinite(double value) {
        return Double.isFinite(value);
    }
}
