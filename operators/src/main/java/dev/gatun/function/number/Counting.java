package dev.gatun.function.number;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.Operation;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;
import dev.gatun.type.DecimalType;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Common divisors and multiples, factorials and binomial coefficients. */
public final class Counting {
    /** Up to 33!, the last that has at most 38 digits. */
    private static final List<BigInteger> FACTORIALS = IntStream.rangeClosed(0, 33)
            .mapToObj(last -> IntStream.rangeClosed(1, last)
                    .mapToObj(BigInteger::valueOf)
                    .reduce(BigInteger.ONE, BigInteger::multiply))
            .toList();

    private static final long[] FACTORIAL_HIGHS = FACTORIALS.stream()
            .mapToLong(each -> each.shiftRight(64).longValue())
            .toArray();
    private static final long[] FACTORIAL_LOWS =
            FACTORIALS.stream().mapToLong(BigInteger::longValue).toArray();
    private static final ExactRange HUGEINT = ExactRange.of(DecimalType.WIDEST_INTEGER);

    private Counting() {}

    public static long gcd(Operation operation, long left, long right) {
        long divisor = unsignedGcd(Math.abs(left), Math.abs(right));
        if (divisor < 0) {
            throw operation.overflow(left, right);
        }
        return divisor;
    }

    public static long lcm(Operation operation, long left, long right) {
        if (left == 0 || right == 0) {
            return 0;
        }
        long factor = Long.divideUnsigned(Math.abs(left), unsignedGcd(Math.abs(left), Math.abs(right)));
        long multiple = factor * Math.abs(right);
        if (multiple < 0 || Math.unsignedMultiplyHigh(factor, Math.abs(right)) != 0) {
            throw operation.overflow(left, right);
        }
        return multiple;
    }

    public static void factorial(Operation operation, int value, Output out) {
        requireNatural(operation, value);
        if (value >= FACTORIAL_LOWS.length) {
            throw operation.overflow(value);
        }
        out.int128(FACTORIAL_HIGHS[value], FACTORIAL_LOWS[value]);
    }

    public static void binom(Operation operation, int total, int chosen, Output out) {
        requireNatural(operation, Math.min(total, chosen));
        long high = 0;
        long low = chosen > total ? 0 : 1;
        for (int step = 1; step <= Math.min(chosen, total - chosen); step++) {
            // Dividing first keeps every product within the result.
            long common = unsignedGcd(total - step + 1, step);
            long factor = (total - step + 1) / common;
            long partLow = Int128.quotientLow(high, low, 0, step / common);
            long partHigh = Int128.quotientHigh(high, 0, step / common);
            high = Int128.productHigh(partHigh, partLow, 0, factor);
            low = partLow * factor;
            if (partHigh > Long.MAX_VALUE / factor || high < 0 || !HUGEINT.holds(high, low)) {
                throw operation.overflow(total, chosen);
            }
        }
        out.int128(high, low);
    }

    /** Stein's binary algorithm, on magnitudes of at most 2^63. */
    private static long unsignedGcd(long left, long right) {
        if (left == 0 || right == 0) {
            return left | right;
        }
        long first = left >>> Long.numberOfTrailingZeros(left);
        long second = right >>> Long.numberOfTrailingZeros(right);
        while (first != second) {
            long difference = first - second;
            second += difference & (difference >> 63);
            first = Math.abs(difference) >>> Long.numberOfTrailingZeros(difference);
        }
        return first << Long.numberOfTrailingZeros(left | right);
    }

    private static void requireNatural(Operation operation, int value) {
        if (value < 0) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, operation.name() + " is not defined for the negative number " + value);
        }
    }
}
