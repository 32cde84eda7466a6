package dev.gatun.function;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.cast.NumberConversions;
import dev.gatun.function.number.Floats;
import dev.gatun.function.number.Integers;
import dev.gatun.function.number.Rounding;
import dev.gatun.function.number.WideIntegers;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Builds casts among BOOLEAN and the number types. An exact one drops digits, checks the range and adds digits. */
public final class NumberCasts {
    private NumberCasts() {}

    static Expression convert(Expression operand, CastChain chain) {
        Type source = operand.type();
        Type target = chain.target();
        if (target == PrimitiveType.BOOLEAN) {
            Value zero = ExactTypes.isExact(source) ? Value.of(source, 0) : new Value.Floating(source, 0);
            return new Expression.Compare(Comparison.NOT_EQUAL, operand, new Expression.Literal(zero));
        }
        if (source == PrimitiveType.BOOLEAN) {
            Type number = ExactTypes.isInteger(target) && target.lane() == Lane.INT ? target : PrimitiveType.UTINYINT;
            return convert(chain.total(operand, number, NumberConversions.class, "booleanToInt"), chain);
        }
        if (ExactTypes.isExact(source)) {
            return ExactTypes.isExact(target)
                    ? exact(narrowest(operand), chain)
                    : toFloating(narrowest(operand), chain);
        }
        Expression wide = source == PrimitiveType.DOUBLE
                ? operand
                : chain.total(operand, PrimitiveType.DOUBLE, NumberConversions.class, "floatToDouble");
        if (!ExactTypes.isExact(target)) {
            return target == PrimitiveType.DOUBLE
                    ? wide
                    : chain.checked(wide, target, NumberConversions.class, "doubleToFloat");
        }
        double unit = target instanceof DecimalType decimal ? Floats.powerOfTen(decimal.scale()) : 0;
        String method = "doubleTo" + CastChain.laneName(target);
        return chain.checked(wide, target, NumberConversions.class, method, ExactRange.of(target), unit);
    }

    /** Scales up to a decimal of 38 digits, where a value that does not fit becomes ten to the 38th, with its sign. */
    public static Expression saturating(Expression operand, Type target) {
        CastChain chain = new CastChain(target, false);
        int added = ExactTypes.scale(target) - ExactTypes.scale(operand.type());
        BigInteger limit = ExactTypes.powerOfTen(DecimalType.MAX_PRECISION - added);
        Expression clamped = chain.total(
                inWideLane(operand), target, WideIntegers.class, "clamp", ExactRange.of(limit.negate(), limit));
        return addDigits(clamped, added, target);
    }

    /** An exact number from before any casts that only widened it. */
    public static Expression narrowest(Expression operand) {
        return operand instanceof Expression.Retype(Expression inner, Type type)
                        && ExactTypes.isExact(inner.type())
                        && ExactTypes.scale(inner.type()) == ExactTypes.scale(type)
                        && ExactTypes.widens(inner.type(), type)
                ? narrowest(inner)
                : operand;
    }

    /** An exact number in the long lane, unless it is in the 128-bit one. */
    public static Expression atLeastLong(Expression operand) {
        Type type = operand.type();
        return type.lane() == Lane.INT ? new Expression.Retype(operand, ExactTypes.asDecimal(type)) : operand;
    }

    /** An exact number in the 128-bit lane. */
    public static Expression inWideLane(Expression operand) {
        Type type = operand.type();
        return type.lane() == Lane.INT128
                ? operand
                : new Expression.Retype(operand, new DecimalType(DecimalType.MAX_PRECISION, ExactTypes.scale(type)));
    }

    /** Multiplies by a power of ten a value that leaves room for it in {@code result}. */
    public static Expression addDigits(Expression operand, int digits, Type result) {
        if (digits == 0) {
            return CastChain.retype(operand, result);
        }
        CastChain chain = new CastChain(result, false);
        BigInteger factor = ExactTypes.powerOfTen(digits);
        Expression value = atLeastLong(operand);
        if (result.lane() == Lane.LONG) {
            return chain.total(value, result, Integers.class, "multiply", factor.longValue());
        }
        String method = "scale" + CastChain.laneName(value.type());
        return chain.total(value, result, WideIntegers.class, method, highWord(factor), factor.longValue());
    }

    public static long highWord(BigInteger value) {
        return value.shiftRight(Long.SIZE).longValue();
    }

    private static Expression exact(Expression operand, CastChain chain) {
        Type target = chain.target();
        int added = ExactTypes.scale(target) - ExactTypes.scale(operand.type());
        if (added < 0) {
            return exact(dropDigits(operand, -added, chain), chain);
        }
        BigInteger factor = ExactTypes.powerOfTen(added);
        if (operand instanceof Expression.Literal(Value.Integral(Type _, BigInteger bits))
                && ExactTypes.holds(target, bits.multiply(factor))) {
            return new Expression.Literal(new Value.Integral(target, bits.multiply(factor)));
        }
        if (ExactTypes.widens(operand.type(), target) && operand.type().lane().compareTo(target.lane()) <= 0) {
            return addDigits(operand, added, target);
        }
        ExactRange room = ExactRange.of(
                ExactTypes.least(target).divide(factor),
                ExactTypes.greatest(target).divide(factor));
        Expression value = target.lane() == Lane.INT128 ? inWideLane(operand) : atLeastLong(operand);
        String method = (value.type().lane() == Lane.LONG ? "longTo" : "wideTo") + CastChain.laneName(target);
        return addDigits(chain.checked(value, target, NumberConversions.class, method, room), added, target);
    }

    private static Expression dropDigits(Expression operand, int digits, CastChain chain) {
        DecimalType source = (DecimalType) operand.type();
        boolean wide = source.lane() == Lane.INT128;
        // Rounding may carry into one more digit, and the result stays in its lane.
        int precision = Math.max(source.precision() - digits + 1, wide ? DecimalType.MAX_LONG_PRECISION + 1 : 1);
        return chain.total(
                operand,
                new DecimalType(precision, source.scale() - digits),
                wide ? WideIntegers.class : Integers.class,
                "dropDigits",
                Rounding.of(ExactTypes.powerOfTen(digits), RoundingMode.HALF_UP));
    }

    private static Expression toFloating(Expression operand, CastChain chain) {
        Type source = operand.type();
        int scale = ExactTypes.scale(source);
        Class<?> owner = NumberConversions.class;
        if (chain.target() == PrimitiveType.FLOAT && scale == 0 && source.lane() != Lane.INT128) {
            return chain.total(atLeastLong(operand), PrimitiveType.FLOAT, owner, "longToFloat");
        }
        Type type = PrimitiveType.DOUBLE;
        double unit = Floats.powerOfTen(scale);
        BigInteger exactUnit = ExactTypes.powerOfTen(scale);
        Expression number;
        if (source.lane() == Lane.INT128) {
            number =
                    chain.total(operand, type, owner, "wideToDouble", unit, highWord(exactUnit), exactUnit.longValue());
        } else if (scale > 0) {
            number = chain.total(operand, type, owner, "decimalToDouble", unit, exactUnit.longValue());
        } else {
            number = chain.total(operand, type, owner, source.lane() == Lane.INT ? "intToDouble" : "longToDouble");
        }
        return chain.target().equals(type) ? number : chain.total(number, PrimitiveType.FLOAT, owner, "roundToFloat");
    }
}
