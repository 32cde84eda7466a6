package dev.gatun.function;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Zone;
import dev.gatun.type.DecimalType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** CAST and TRY_CAST between any two types, in one time zone. */
public final class Casts {
    private static final Casts IN_UTC = new Casts(ZoneOffset.UTC);

    private final Zone zone;

    public Casts(ZoneId zone) {
        this.zone = Zone.of(zone);
    }

    /** A value as its cast to VARCHAR writes it in UTC, for messages. */
    public static String text(Value value) {
        Value text = Constants.value(IN_UTC.cast(new Expression.Literal(value), PrimitiveType.VARCHAR));
        return text instanceof Value.Bytes bytes ? bytes.text() : "NULL";
    }

    public Zone zone() {
        return zone;
    }

    public Expression cast(Expression operand, Type target) {
        return convert(operand, new CastChain(target, false));
    }

    /** Null wherever {@link #cast} would fail. */
    public Expression tryCast(Expression operand, Type target) {
        return convert(operand, new CastChain(target, true));
    }

    /** A cast whose result is only compared: a number too large for {@code target} becomes one just past its range. */
    public Expression toCompare(Expression operand, Type target) {
        Type source = operand.type();
        return target instanceof DecimalType
                        && ExactTypes.isExact(source)
                        && ExactTypes.scale(source) < ExactTypes.scale(target)
                        && !ExactTypes.widens(source, target)
                ? NumberCasts.saturating(operand, target)
                : cast(operand, target);
    }

    /** Stands for a function of a value that is always null. */
    public static void neverCalled(int unused) {}

    private Expression convert(Expression operand, CastChain chain) {
        Type source = operand.type();
        Type target = chain.target();
        if (source.equals(target)) {
            return operand;
        }
        if (source == PrimitiveType.NULL) {
            // Such as error('...'), which has no value but must still be computed.
            return operand.canFail()
                    ? chain.total(operand, target, Casts.class, "neverCalled")
                    : Constants.nullOf(target);
        }
        Expression converted;
        if (source instanceof NestedType || target instanceof NestedType) {
            converted = new NestedCasts(this, chain.orNull()).convert(operand, target);
        } else if (source == PrimitiveType.VARCHAR) {
            converted = TextCasts.fromText(operand, chain, zone);
        } else if (target == PrimitiveType.VARCHAR) {
            converted = TextCasts.toText(operand, chain, zone);
        } else if (isNumeric(source) && isNumeric(target)) {
            converted = NumberCasts.convert(operand, chain);
        } else {
            converted = TimeCasts.convert(operand, chain, zone);
        }
        if (converted != null) {
            return converted;
        }
        if (operand instanceof Expression.Literal(Value.Null _)
                || (chain.orNull() && !(source instanceof OpaqueType))) {
            return Constants.nullOf(target);
        }
        throw new GatunException(ErrorCode.TYPE_MISMATCH, "cannot cast " + source + " to " + target);
    }

    private static boolean isNumeric(Type type) {
        return type == PrimitiveType.BOOLEAN || ExactTypes.isNumber(type);
    }
}
