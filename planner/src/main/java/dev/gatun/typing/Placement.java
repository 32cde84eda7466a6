package dev.gatun.typing;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;

/**
 * Where a constant lies among the values of another type that counts the same thing in other steps, such as 6.5 among
 * the integers or a timestamp among the dates. Comparing with that place gives what comparing with the constant does.
 *
 * @param floor the greatest value of the type that is not above the constant, or its least value if all are above
 * @param side zero if the constant equals {@code floor}; positive if it lies above, negative if below
 */
record Placement(Value.Integral floor, int side) {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final BigInteger NANOS_PER_DAY = BigInteger.valueOf(86_400 * NANOS_PER_SECOND);

    /** Whether the cast from {@code type} to {@code common} only multiplies. */
    static boolean applies(Type type, Type common, Casts casts) {
        if (common instanceof TimestampType target) {
            boolean instant = type instanceof TimestampType source && source.isInstant();
            return (type instanceof TimestampType || type == PrimitiveType.DATE)
                    && (instant == target.isInstant() || casts.zone().isUtc());
        }
        return (ExactTypes.isExact(type) && ExactTypes.isExact(common))
                || (type instanceof TimeType && common instanceof TimeType);
    }

    static Placement of(Value.Integral constant, Type type) {
        boolean endless = type instanceof TimestampType || type == PrimitiveType.DATE;
        if (endless && constant.bits().abs().equals(greatest(constant.type()))) {
            BigInteger infinity =
                    greatest(type).multiply(BigInteger.valueOf(constant.bits().signum()));
            return new Placement(new Value.Integral(type, infinity), 0);
        }
        BigInteger amount = constant.bits().multiply(step(constant.type()));
        BigInteger rest = amount.mod(step(type));
        BigInteger floor = amount.subtract(rest).divide(step(type));
        if (endless && floor.abs().compareTo(greatest(type)) >= 0) {
            // Between the last finite value and infinity.
            BigInteger below = floor.signum() > 0
                    ? greatest(type).subtract(BigInteger.ONE)
                    : greatest(type).negate();
            return new Placement(new Value.Integral(type, below), 1);
        }
        BigInteger held = floor.min(greatest(type)).max(least(type));
        return new Placement(new Value.Integral(type, held), held.equals(floor) ? rest.signum() : floor.signum());
    }

    boolean exact() {
        return side == 0;
    }

    /** {@code operand comparison constant}, null where the operand is. */
    Expression compare(Comparison comparison, Expression operand) {
        if (exact()) {
            return new Expression.Compare(comparison, operand, new Expression.Literal(floor));
        }
        Comparison below = side > 0 ? Comparison.LESS_OR_EQUAL : Comparison.LESS;
        Expression greatest = new Expression.Literal(new Value.Integral(floor.type(), greatest(floor.type())));
        return switch (comparison) {
            case LESS, LESS_OR_EQUAL -> new Expression.Compare(below, operand, new Expression.Literal(floor));
            case GREATER, GREATER_OR_EQUAL ->
                new Expression.Compare(below.negated(), operand, new Expression.Literal(floor));
            case EQUAL -> new Expression.Compare(Comparison.GREATER, operand, greatest);
            case NOT_EQUAL -> new Expression.Compare(Comparison.LESS_OR_EQUAL, operand, greatest);
        };
    }

    /** The distance between neighbouring values, in nanoseconds or in the 38th decimal place. */
    private static BigInteger step(Type type) {
        return switch (type) {
            case PrimitiveType.DATE -> NANOS_PER_DAY;
            case TimestampType timestamp -> nanosPerTick(timestamp.resolution());
            case TimeType time -> nanosPerTick(time.resolution());
            default -> ExactTypes.powerOfTen(DecimalType.MAX_PRECISION - ExactTypes.scale(type));
        };
    }

    private static BigInteger nanosPerTick(Resolution resolution) {
        return BigInteger.valueOf(NANOS_PER_SECOND / resolution.ticksPerSecond());
    }

    private static BigInteger greatest(Type type) {
        return ExactTypes.greatest(heldAs(type));
    }

    private static BigInteger least(Type type) {
        return ExactTypes.least(heldAs(type));
    }

    private static Type heldAs(Type type) {
        if (ExactTypes.isExact(type)) {
            return type;
        }
        return type == PrimitiveType.DATE ? PrimitiveType.INTEGER : PrimitiveType.BIGINT;
    }
}
