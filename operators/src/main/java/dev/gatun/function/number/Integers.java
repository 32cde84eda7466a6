package dev.gatun.function.number;

import dev.gatun.function.Operation;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;
import dev.gatun.type.DecimalType;
import java.math.RoundingMode;

/** Arithmetic in the int and long lanes, for integers and for decimals of up to 18 digits. */
public final class Integers {
    private static final long GREATEST_DECIMAL = 999_999_999_999_999_999L;

    private Integers() {}

    public static int addInt(Operation operation, ExactRange range, int left, int right) {
        return (int) checked(operation, range.holds((long) left + right), left + right, left, right);
    }

    public static int subtractInt(Operation operation, ExactRange range, int left, int right) {
        return (int) checked(operation, range.holds((long) left - right), left - right, left, right);
    }

    public static int multiplyInt(Operation operation, ExactRange range, int left, int right) {
        long product = (long) left * right;
        return (int) checked(operation, range.holds(product), product, left, right);
    }

    public static int divideInt(Operation operation, ExactRange range, int left, int right) {
        if (right == 0) {
            throw operation.divisionByZero(left, right);
        }
        return (int) checked(operation, right != -1 || range.holds(-(long) left), left / right, left, right);
    }

    public static int remainderInt(Operation operation, int left, int right) {
        if (right == 0) {
            throw operation.divisionByZero(left, right);
        }
        return left % right;
    }

    public static int negateInt(Operation operation, ExactRange range, int value) {
        return (int) negateLong(operation, range, value);
    }

    public static int absInt(Operation operation, ExactRange range, int value) {
        return (int) absLong(operation, range, value);
    }

    public static long addLong(Operation operation, ExactRange range, long left, long right) {
        long sum = left + right;
        return checked(operation, ((left ^ sum) & (right ^ sum)) >= 0 && range.holds(sum), sum, left, right);
    }

    public static long subtractLong(Operation operation, ExactRange range, long left, long right) {
        long rest = left - right;
        return checked(operation, ((left ^ right) & (left ^ rest)) >= 0 && range.holds(rest), rest, left, right);
    }

    public static long multiplyLong(Operation operation, ExactRange range, long left, long right) {
        long product = left * right;
        boolean fits = Math.multiplyHigh(left, right) == product >> 63 && range.holds(product);
        return checked(operation, fits, product, left, right);
    }

    public static long divideLong(Operation operation, ExactRange range, long left, long right) {
        if (right == 0) {
            throw operation.divisionByZero(left, right);
        }
        return checked(operation, right != -1 || left != range.leastLow(), left / right, left, right);
    }

    public static long remainderLong(Operation operation, long left, long right) {
        if (right == 0) {
            throw operation.divisionByZero(left, right);
        }
        return left % right;
    }

    public static long negateLong(Operation operation, ExactRange range, long value) {
        return checked(operation, value != Long.MIN_VALUE && range.holds(-value), -value, value, 0);
    }

    public static long absLong(Operation operation, ExactRange range, long value) {
        long magnitude = Math.abs(value);
        return checked(operation, magnitude >= 0 && range.holds(magnitude), magnitude, value, 0);
    }

    /** Unchecked, like the next two: for operands whose types leave room for the result. */
    public static long add(long left, long right) {
        return left + right;
    }

    public static long subtract(long left, long right) {
        return left - right;
    }

    public static long multiply(long left, long right) {
        return left * right;
    }

    /** A product that must fit 18 digits. */
    public static long multiplyDecimal(Operation operation, long left, long right) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63
                || product > GREATEST_DECIMAL
                || product < -GREATEST_DECIMAL) {
            throw operation.overflow(left, right);
        }
        return product;
    }

    /** Drops a decimal's last digits, having added to its magnitude the bias for its sign. */
    public static long dropDigits(Rounding rounding, long value) {
        Divisor unit = rounding.narrow();
        long biased = Math.abs(value) + (value < 0 ? rounding.negativeBiasLow() : rounding.positiveBiasLow());
        long units = unit.floorDiv(biased);
        if (rounding.tiesToEven() && units * unit.value() == biased) {
            units &= ~1;
        }
        return units * Long.signum(value);
    }

    /** To a multiple of ten to the power of {@code -places}: {@code HALF_UP}, {@code HALF_EVEN} or {@code DOWN}. */
    public static long round(Operation operation, ExactRange range, RoundingMode mode, long value, int places) {
        boolean truncate = mode == RoundingMode.DOWN;
        if (places >= 0) {
            return value;
        }
        if (places < -DecimalType.MAX_LONG_PRECISION) {
            boolean roundsAway =
                    !truncate && places == -DecimalType.MAX_LONG_PRECISION - 1 && Math.abs(value / 10) >= 5e17;
            return checked(operation, !roundsAway, 0, value, places);
        }
        long unit = Int128.powerOfTen(-places);
        long rest = value % unit;
        long evenBias = mode == RoundingMode.HALF_EVEN ? ~(value / unit) & 1 : 0;
        long rounded =
                value - rest + (truncate || 2 * Math.abs(rest) - evenBias < unit ? 0 : Long.signum(value) * unit);
        return checked(
                operation, (rounded == 0 || (rounded ^ value) >= 0) && range.holds(rounded), rounded, value, places);
    }

    private static long checked(Operation operation, boolean fits, long result, long left, long right) {
        if (!fits) {
            throw operation.overflow(left, right);
        }
        return result;
    }
}
