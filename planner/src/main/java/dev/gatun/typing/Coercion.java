package dev.gatun.typing;

import dev.gatun.expression.Expression;
import dev.gatun.function.Parameter;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DurationType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;

/** Which casts are implicit, and what each costs when overloads compete. The order of the costs is DuckDB's. */
final class Coercion {
    static final int IMPOSSIBLE = -1;

    private static final int ANY_COST = 200;
    private static final int STRING_LITERAL_COST = 20;
    private static final int INTEGER_LITERAL_DISCOUNT = 90;

    private Coercion() {}

    static boolean isStringLiteral(Expression expression) {
        return expression instanceof Expression.Literal(Value.Bytes text) && text.type() == PrimitiveType.VARCHAR;
    }

    static boolean isIntegerLiteral(Expression expression) {
        return expression instanceof Expression.Literal(Value.Integral number) && ExactTypes.isInteger(number.type());
    }

    /** Whether {@code expression} is an integer literal that the integer type {@code target} holds. */
    static boolean literalFits(Expression expression, Type target) {
        return isIntegerLiteral(expression)
                && ExactTypes.isInteger(target)
                && expression instanceof Expression.Literal(Value.Integral number)
                && ExactTypes.holds(target, number.bits());
    }

    /** What passing {@code argument} for {@code parameter} costs, or {@link #IMPOSSIBLE}. */
    static int cost(Expression argument, Parameter parameter) {
        Type from = argument.type();
        if (parameter == Parameter.ANY || parameter == Parameter.COMMON || parameter == Parameter.ELEMENT) {
            return from instanceof OpaqueType ? IMPOSSIBLE : ANY_COST;
        }
        Type to = parameter.typeFor(from);
        if (from.equals(to)) {
            return 0;
        }
        if (isStringLiteral(argument)) {
            // Text does not say which precision and scale it should have.
            return parameter == Parameter.DECIMAL || to instanceof NestedType ? IMPOSSIBLE : STRING_LITERAL_COST;
        }
        if (literalFits(argument, to)) {
            return costOfTarget(parameter) - INTEGER_LITERAL_DISCOUNT;
        }
        return from == PrimitiveType.NULL || isImplicit(from, to) ? costOfTarget(parameter) : IMPOSSIBLE;
    }

    static boolean isImplicit(Type from, Type to) {
        if (ExactTypes.isExact(from)) {
            return to == PrimitiveType.FLOAT
                    || to == PrimitiveType.DOUBLE
                    || (ExactTypes.isInteger(from) && ExactTypes.isExact(to) && ExactTypes.widens(from, to));
        }
        return switch (from) {
            case PrimitiveType.FLOAT -> to == PrimitiveType.DOUBLE;
            case PrimitiveType.DATE -> to instanceof TimestampType;
            case TimestampType source ->
                to instanceof TimestampType target && (target.isInstant() || !source.isInstant());
            case TimeType _ -> to instanceof TimeType;
            case DurationType _ -> to == PrimitiveType.INTERVAL;
            default -> false;
        };
    }

    private static int costOfTarget(Parameter parameter) {
        return switch (parameter) {
            case BIGINT -> 101;
            case INTEGER -> 102;
            case HUGEINT -> 103;
            case DOUBLE -> 104;
            case DECIMAL -> 105;
            case TIMESTAMP, ANY_TIMESTAMP -> 120;
            // Dearer than two casts to TIMESTAMP, so that only an instant brings the time zone in.
            case TIMESTAMPTZ, ANY_TIMESTAMPTZ -> 145;
            case BLOB -> 150;
            case LIST, MAP, STRUCT -> 160;
            case VARCHAR -> 149;
            default -> 110;
        };
    }
}
