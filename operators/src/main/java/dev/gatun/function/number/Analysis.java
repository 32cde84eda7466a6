package dev.gatun.function.number;

import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/** The functions of a DOUBLE that Java's {@link Math} lacks. Outside its domain, a function gives NaN. */
public final class Analysis {
    private static final double LN_2 = Math.log(2);
    private static final long ROOT_OF_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));
    private static final int FRACTION_BITS = Double.PRECISION - 1;

    /** Beyond this, one is lost beside a number's square. */
    private static final double LARGE = 0x1p28;

    /** Stirling's series for the logarithm of gamma, last term first. Past 8, the next one is lost in rounding. */
    private static final double[] STIRLING = {
        1.0 / 156, -691.0 / 360_360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12
    };

    private static final double STIRLING_FROM = 8;
    private static final double STIRLING_CONSTANT = (Math.log(2 * Math.PI) - 1) / 2;

    private Analysis() {}

    /** The exponent is taken out first, so that a power of two gives an exact result. */
    public static double log2(double value) {
        if (!(value > 0 && value < Double.POSITIVE_INFINITY)) {
            return Math.log(value);
        }
        boolean subnormal = value < Double.MIN_NORMAL;
        long bits = Double.doubleToRawLongBits(subnormal ? value * 0x1p64 : value);
        long exponent = (bits - ROOT_OF_HALF_BITS) >> FRACTION_BITS;
        double nearOne = Double.longBitsToDouble(bits - (exponent << FRACTION_BITS));
        return (int) (subnormal ? exponent - 64 : exponent) + Math.log(nearOne) * (1 / LN_2);
    }

    public static double log(double base, double value) {
        return Math.log10(value) / Math.log10(base);
    }

    public static double cot(double value) {
        return 1 / Math.tan(value);
    }

    public static double asinh(double value) {
        double size = Math.abs(value);
        double result = size > LARGE
                ? Math.log(size) + LN_2
                : logOfOnePlus(size + size * size / (1 + Math.sqrt(1 + size * size)));
        return Math.copySign(result, value);
    }

    public static double acosh(double value) {
        double above = value - 1;
        if (above < 0) {
            return Double.NaN;
        }
        return value > LARGE ? Math.log(value) + LN_2 : logOfOnePlus(above + Math.sqrt(2 * above + above * above));
    }

    public static double atanh(double value) {
        double size = Math.abs(value);
        return Math.copySign(logOfOnePlus(2 * size / (1 - size)) / 2, value);
    }

    public static double gamma(double value) {
        return value == 0 ? 1 / value : Gamma.value(value);
    }

    /** The logarithm of the gamma function's magnitude. */
    public static double lgamma(double value) {
        if (Double.isInfinite(value) || (value <= 0 && value == Math.rint(value))) {
            return Double.POSITIVE_INFINITY;
        }
        if (value > 0 || Double.isNaN(value)) {
            return value > STIRLING_FROM ? stirling(value) : LogGamma.value(value);
        }
        // Euler's reflection formula.
        double sine = Math.abs(Math.sin(Math.PI * (value - Math.rint(value))));
        return Math.log(Math.PI) - Math.log(sine) - lgamma(1 - value);
    }

    public static double pi() {
        return Math.PI;
    }

    public static double degrees(double radians) {
        return radians * (180 / Math.PI);
    }

    public static double radians(double degrees) {
        return degrees * (Math.PI / 180);
    }

    /** Takes one division, where the library's Lanczos sum takes fourteen. */
    private static double stirling(double value) {
        double inverse = 1 / value;
        double series = 0;
        for (double coefficient : STIRLING) {
            series = series * (inverse * inverse) + coefficient;
        }
        return (value - 0.5) * (Math.log(value) - 1) + (STIRLING_CONSTANT + series * inverse);
    }

    /** {@link Math#log} is an intrinsic and {@link Math#log1p} is not, so that is kept for where it matters. */
    private static double logOfOnePlus(double value) {
        return value > 1 ? Math.log(1 + value) : Math.log1p(value);
    }
}
