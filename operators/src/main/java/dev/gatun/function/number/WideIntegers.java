package dev.gatun.function.number;

import dev.gatun.column.Output;
import dev.gatun.function.Operation;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;

/**
 * Arithmetic with a 128-bit result: for UBIGINT and for decimals past 18 digits. A method's name ends in the forms of
 * its operands, so that one from the long lane needs no pass to widen it.
 */
public final class WideIntegers {
    private WideIntegers() {}

    /** A sum of 38 digits that wraps around lands outside the range too, so one check finds both. */
    public static void addWideWide(
            Operation operation,
            ExactRange range,
            long leftHigh,
            long leftLow,
            long rightHigh,
            long rightLow,
            Output out) {
        long high = Int128.sumHigh(leftHigh, leftLow, rightHigh, rightLow);
        if (!put(range, high, leftLow + rightLow, out)) {
            throw operation.overflow(leftHigh, leftLow, rightHigh, rightLow);
        }
    }

    public static void addWideLong(Operation operation, ExactRange range, long high, long low, long right, Output out) {
        addWideWide(operation, range, high, low, right >> 63, right, out);
    }

    public static void addLongWide(Operation operation, ExactRange range, long left, long high, long low, Output out) {
        addWideWide(operation, range, left >> 63, left, high, low, out);
    }

    public static void addLongLong(long left, long right, Output out) {
        out.int128(Int128.sumHigh(left >> 63, left, right >> 63, right), left + right);
    }

    public static void subtractWideWide(
            Operation operation,
            ExactRange range,
            long leftHigh,
            long leftLow,
            long rightHigh,
            long rightLow,
            Output out) {
        long high = Int128.differenceHigh(leftHigh, leftLow, rightHigh, rightLow);
        if (!put(range, high, leftLow - rightLow, out)) {
            throw operation.overflow(leftHigh, leftLow, rightHigh, rightLow);
        }
    }

    public static void subtractWideLong(
            Operation operation, ExactRange range, long high, long low, long right, Output out) {
        subtractWideWide(operation, range, high, low, right >> 63, right, out);
    }

    public static void subtractLongWide(
            Operation operation, ExactRange range, long left, long high, long low, Output out) {
        subtractWideWide(operation, range, left >> 63, left, high, low, out);
    }

    public static void subtractLongLong(long left, long right, Output out) {
        out.int128(Int128.differenceHigh(left >> 63, left, right >> 63, right), left - right);
    }

    public static void multiplyWideWide(
            Operation operation,
            ExactRange range,
            long leftHigh,
            long leftLow,
            long rightHigh,
            long rightLow,
            Output out) {
        boolean fits = (Int128.fitsLong(leftHigh, leftLow) && Int128.fitsLong(rightHigh, rightLow))
                ? put(range, Math.multiplyHigh(leftLow, rightLow), leftLow * rightLow, out)
                : multiplyLarge(range, leftHigh, leftLow, rightHigh, rightLow, out);
        if (!fits) {
            throw operation.overflow(leftHigh, leftLow, rightHigh, rightLow);
        }
    }

    public static void multiplyWideLong(
            Operation operation, ExactRange range, long high, long low, long right, Output out) {
        multiplyWideWide(operation, range, high, low, right >> 63, right, out);
    }

    public static void multiplyLongWide(
            Operation operation, ExactRange range, long left, long high, long low, Output out) {
        multiplyWideWide(operation, range, left >> 63, left, high, low, out);
    }

    public static void multiplyLongLong(long left, long right, Output out) {
        out.int128(Math.multiplyHigh(left, right), left * right);
    }

    /** Multiplies a value that is known to leave room for the factor. */
    public static void scaleWide(long factorHigh, long factorLow, long high, long low, Output out) {
        out.int128(Int128.productHigh(factorHigh, factorLow, high, low), factorLow * low);
    }

    public static void scaleLong(long factorHigh, long factorLow, long value, Output out) {
        scaleWide(factorHigh, factorLow, value >> 63, value, out);
    }

    public static void divide(
            Operation operation, long leftHigh, long leftLow, long rightHigh, long rightLow, Output out) {
        if ((rightHigh | rightLow) == 0) {
            throw operation.divisionByZero(leftHigh, leftLow, 0, 0);
        }
        putQuotient(
                leftHigh ^ rightHigh,
                Int128.signedHigh(leftHigh, leftHigh, leftLow),
                Int128.signedLow(leftHigh, leftLow),
                Int128.signedHigh(rightHigh, rightHigh, rightLow),
                Int128.signedLow(rightHigh, rightLow),
                out);
    }

    public static void remainder(
            Operation operation, long leftHigh, long leftLow, long rightHigh, long rightLow, Output out) {
        if ((rightHigh | rightLow) == 0) {
            throw operation.divisionByZero(leftHigh, leftLow, 0, 0);
        }
        long high = Int128.signedHigh(leftHigh, leftHigh, leftLow);
        long low = Int128.signedLow(leftHigh, leftLow);
        long divisorHigh = Int128.signedHigh(rightHigh, rightHigh, rightLow);
        long divisorLow = Int128.signedLow(rightHigh, rightLow);
        long quotientHigh = Int128.quotientHigh(high, divisorHigh, divisorLow);
        long quotientLow = Int128.quotientLow(high, low, divisorHigh, divisorLow);
        long usedHigh = Int128.productHigh(quotientHigh, quotientLow, divisorHigh, divisorLow);
        long usedLow = quotientLow * divisorLow;
        putSigned(leftHigh, Int128.differenceHigh(high, low, usedHigh, usedLow), low - usedLow, out);
    }

    public static void negate(Operation operation, ExactRange range, long high, long low, Output out) {
        if (!put(range, Int128.signedHigh(-1, high, low), -low, out)) {
            throw operation.overflow(high, low);
        }
    }

    public static void abs(long high, long low, Output out) {
        putSigned(high, high, low, out);
    }

    /** Drops a decimal's last digits, having added to its magnitude the bias for its sign. */
    public static void dropDigits(Rounding rounding, long high, long low, Output out) {
        long biasHigh = high < 0 ? rounding.negativeBiasHigh() : rounding.positiveBiasHigh();
        long biasLow = high < 0 ? rounding.negativeBiasLow() : rounding.positiveBiasLow();
        long magnitudeLow = Int128.signedLow(high, low);
        long biasedHigh = Int128.sumHigh(Int128.signedHigh(high, high, low), magnitudeLow, biasHigh, biasLow);
        long biasedLow = magnitudeLow + biasLow;
        long unitsHigh = Int128.quotientHigh(biasedHigh, rounding.divisorHigh(), rounding.divisorLow());
        long unitsLow = Int128.quotientLow(biasedHigh, biasedLow, rounding.divisorHigh(), rounding.divisorLow());
        boolean toEven = rounding.tiesToEven()
                && unitsLow * rounding.divisorLow() == biasedLow
                && Int128.productHigh(unitsHigh, unitsLow, rounding.divisorHigh(), rounding.divisorLow()) == biasedHigh;
        putSigned(high, unitsHigh, toEven ? unitsLow & ~1 : unitsLow, out);
    }

    /** The nearest value within {@code range}. */
    public static void clamp(ExactRange range, long high, long low, Output out) {
        if (!put(range, high, low, out)) {
            out.int128(
                    high < 0 ? range.leastHigh() : range.greatestHigh(),
                    high < 0 ? range.leastLow() : range.greatestLow());
        }
    }

    private static boolean multiplyLarge(
            ExactRange range, long leftHigh, long leftLow, long rightHigh, long rightLow, Output out) {
        long firstHigh = Int128.signedHigh(leftHigh, leftHigh, leftLow);
        long firstLow = Int128.signedLow(leftHigh, leftLow);
        long secondHigh = Int128.signedHigh(rightHigh, rightHigh, rightLow);
        long secondLow = Int128.signedLow(rightHigh, rightLow);
        long upper = firstHigh | secondHigh;
        long word = firstHigh == 0 ? firstLow : secondLow;
        long carried = Math.unsignedMultiplyHigh(firstLow, secondLow);
        long high = upper * word + carried;
        if ((firstHigh != 0 && secondHigh != 0)
                || Math.unsignedMultiplyHigh(upper, word) != 0
                || (upper * word | carried | high) < 0) {
            return false;
        }
        long sign = leftHigh ^ rightHigh;
        long low = firstLow * secondLow;
        return put(range, Int128.signedHigh(sign, high, low), Int128.signedLow(sign, low), out);
    }

    private static void putQuotient(long sign, long high, long low, long divisorHigh, long divisorLow, Output out) {
        putSigned(
                sign,
                Int128.quotientHigh(high, divisorHigh, divisorLow),
                Int128.quotientLow(high, low, divisorHigh, divisorLow),
                out);
    }

    private static void putSigned(long sign, long high, long low, Output out) {
        out.int128(Int128.signedHigh(sign, high, low), Int128.signedLow(sign, low));
    }

    static boolean put(ExactRange range, long high, long low, Output out) {
        out.int128(high, low);
        return range.holds(high, low);
    }
}
