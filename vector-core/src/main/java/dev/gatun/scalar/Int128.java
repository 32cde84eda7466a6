package dev.gatun.scalar;

import java.util.stream.LongStream;

/** 128-bit integers in pairs of longs. A result's words come from separate methods, so that nothing is allocated. */
public final class Int128 {
    private static final long HALF_WORD = 0xFFFF_FFFFL;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private Int128() {}

    /** Up to the 18th, which is the last to fit one word. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    public static boolean fitsLong(long high, long low) {
        return high == low >> 63;
    }

    public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    public static long sumHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long carry = ((leftLow & rightLow) | ((leftLow | rightLow) & ~(leftLow + rightLow))) >>> 63;
        return leftHigh + rightHigh + carry;
    }

    public static long differenceHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long borrow = ((~leftLow & rightLow) | (~(leftLow ^ rightLow) & (leftLow - rightLow))) >>> 63;
        return leftHigh - rightHigh - borrow;
    }

    /** Of a product that wraps around. */
    public static long productHigh(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return Math.unsignedMultiplyHigh(leftLow, rightLow) + leftHigh * rightLow + leftLow * rightHigh;
    }

    /** Of the value, negated if {@code sign} is negative. With its own high word as the sign, of its magnitude. */
    public static long signedHigh(long sign, long high, long low) {
        return sign < 0 ? differenceHigh(0, 0, high, low) : high;
    }

    public static long signedLow(long sign, long low) {
        return sign < 0 ? -low : low;
    }

    /** Of an unsigned quotient. */
    public static long quotientHigh(long high, long divisorHigh, long divisorLow) {
        return divisorHigh == 0 && high != 0 ? Long.divideUnsigned(high, divisorLow) : 0;
    }

    /** Of an unsigned quotient, by the doubleword division of Warren's Hacker's Delight, section 9-5. */
    public static long quotientLow(long high, long low, long divisorHigh, long divisorLow) {
        if (divisorHigh == 0) {
            return high == 0
                    ? Long.divideUnsigned(low, divisorLow)
                    : divideToWord(Long.remainderUnsigned(high, divisorLow), low, divisorLow);
        }
        int shift = Long.numberOfLeadingZeros(divisorHigh);
        long top = shiftedHigh(divisorHigh, divisorLow, shift);
        long estimate = divideToWord(high >>> 1, (high << 63) | (low >>> 1), top) >>> (63 - shift);
        // The estimate is right or one too large, so one less is right or one too small.
        long quotient = estimate == 0 ? 0 : estimate - 1;
        long usedLow = quotient * divisorLow;
        long restHigh = differenceHigh(high, low, productHigh(0, quotient, divisorHigh, divisorLow), usedLow);
        boolean holdsAnother =
                compare(restHigh ^ Long.MIN_VALUE, low - usedLow, divisorHigh ^ Long.MIN_VALUE, divisorLow) >= 0;
        return holdsAnother ? quotient + 1 : quotient;
    }

    /** The double nearest to the value over a divisor above zero; if that passes 64 bits, nearest but for a hair. */
    public static double ratio(long high, long low, long divisorHigh, long divisorLow) {
        long magnitudeHigh = signedHigh(high, high, low);
        long magnitudeLow = signedLow(high, low);
        int zeros = leadingZeros(magnitudeHigh, magnitudeLow);
        if (zeros == 128) {
            return 0;
        }
        int divisorZeros = leadingZeros(divisorHigh, divisorLow);
        long divisor = shiftedHigh(divisorHigh, divisorLow, divisorZeros);
        // With the dividend's top bit one place below the divisor's, the quotient has 63 or 64 bits.
        long top = shiftedHigh(magnitudeHigh, magnitudeLow, zeros);
        long bottom = (top << 63) | (zeros < 64 ? magnitudeLow << zeros >>> 1 : 0);
        long quotient = divideToWord(top >>> 1, bottom, divisor);
        long inexact = (quotient & 1) | (quotient * divisor == bottom ? 0 : 1);
        double magnitude = Math.scalb((double) ((quotient >>> 1) | inexact), divisorZeros - zeros - 62);
        return high < 0 ? -magnitude : magnitude;
    }

    public static int leadingZeros(long high, long low) {
        return high != 0 ? Long.numberOfLeadingZeros(high) : 64 + Long.numberOfLeadingZeros(low);
    }

    public static long shiftedHigh(long high, long low, int shift) {
        // Two shifts to the right, because one by 64 would shift nothing.
        return shift >= 64 ? low << (shift - 64) : (high << shift) | (low >>> 1 >>> (63 - shift));
    }

    /** Unsigned division where {@code high} is below the divisor: Knuth's algorithm D on two 32-bit digits. */
    private static long divideToWord(long high, long low, long divisor) {
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long top = shiftedHigh(high, low, shift);
        long bottom = low << shift;
        long first = nextDigit(top, bottom >>> 32, normal);
        long rest = ((top << 32) | (bottom >>> 32)) - first * normal;
        return (first << 32) | nextDigit(rest, bottom & HALF_WORD, normal);
    }

    private static long nextDigit(long top, long next, long divisor) {
        long leading = divisor >>> 32;
        long digit = Long.divideUnsigned(top, leading);
        long rest = top - digit * leading;
        while (rest <= HALF_WORD
                && (digit > HALF_WORD
                        || Long.compareUnsigned(digit * (divisor & HALF_WORD), (rest << 32) | next) > 0)) {
            digit--;
            rest += leading;
        }
        return digit;
    }
}
