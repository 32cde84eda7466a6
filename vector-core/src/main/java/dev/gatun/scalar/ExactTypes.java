package dev.gatun.scalar;

import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** The integer types and DECIMAL, seen alike: an unscaled range and a scale. */
public final class ExactTypes {
    private static final List<BigInteger> POWERS_OF_TEN = IntStream.rangeClosed(0, DecimalType.MAX_PRECISION)
            .mapToObj(BigInteger.TEN::pow)
            .toList();

    private ExactTypes() {}

    public static boolean isInteger(Type type) {
        return type instanceof PrimitiveType primitive && primitive.isInteger();
    }

    public static boolean isExact(Type type) {
        return type instanceof DecimalType || isInteger(type);
    }

    public static boolean isNumber(Type type) {
        return isExact(type) || type == PrimitiveType.FLOAT || type == PrimitiveType.DOUBLE;
    }

    public static int scale(Type type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    /** How many digits may stand before the point. */
    public static int wholeDigits(Type type) {
        return asDecimal(type).precision() - scale(type);
    }

    public static BigInteger powerOfTen(int exponent) {
        return POWERS_OF_TEN.get(exponent);
    }

    public static BigInteger greatest(Type type) {
        BigInteger limit = switch (type) {
            case DecimalType decimal -> powerOfTen(decimal.precision());
            case PrimitiveType.TINYINT -> BigInteger.ONE.shiftLeft(7);
            case PrimitiveType.UTINYINT -> BigInteger.ONE.shiftLeft(8);
            case PrimitiveType.SMALLINT -> BigInteger.ONE.shiftLeft(15);
            case PrimitiveType.USMALLINT -> BigInteger.ONE.shiftLeft(16);
            case PrimitiveType.INTEGER -> BigInteger.ONE.shiftLeft(31);
            case PrimitiveType.UINTEGER -> BigInteger.ONE.shiftLeft(32);
            case PrimitiveType.BIGINT -> BigInteger.ONE.shiftLeft(63);
            case PrimitiveType.UBIGINT -> BigInteger.ONE.shiftLeft(64);
            default -> throw new IllegalArgumentException(type + " is not an exact number");
        };
        return limit.subtract(BigInteger.ONE);
    }

    public static BigInteger least(Type type) {
        return switch (type) {
            case DecimalType _ -> greatest(type).negate();
            case PrimitiveType.UTINYINT, PrimitiveType.USMALLINT, PrimitiveType.UINTEGER, PrimitiveType.UBIGINT ->
                BigInteger.ZERO;
            default -> greatest(type).not();
        };
    }

    public static boolean holds(Type type, BigInteger unscaled) {
        return unscaled.compareTo(least(type)) >= 0 && unscaled.compareTo(greatest(type)) <= 0;
    }

    /** Whether every value of {@code from} is a value of {@code to}. */
    public static boolean widens(Type from, Type to) {
        if (scale(to) < scale(from)) {
            return false;
        }
        BigInteger factor = powerOfTen(scale(to) - scale(from));
        return holds(to, least(from).multiply(factor))
                && holds(to, greatest(from).multiply(factor));
    }

    /** The narrowest decimal that holds every value of {@code type}. */
    public static DecimalType asDecimal(Type type) {
        return type instanceof DecimalType decimal
                ? decimal
                : new DecimalType(greatest(type).toString().length(), 0);
    }
}
