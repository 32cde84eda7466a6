package dev.gatun.typing;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.function.Constants;
import dev.gatun.function.Repetition;
import dev.gatun.function.library.ChoiceFunctions;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Comparisons and what is built from them. A constant moves to the other side's type, so that no column is cast. */
final class Comparisons {
    private final Casts casts;

    Comparisons(Casts casts) {
        this.casts = casts;
    }

    Expression compare(Comparison comparison, Expression left, Expression right) {
        boolean equality = comparison == Comparison.EQUAL || comparison == Comparison.NOT_EQUAL;
        return compareAs(CommonType.toCompare(List.of(left, right), equality), comparison, left, right);
    }

    Expression distinctFrom(Expression left, Expression right) {
        Expression differs = compare(Comparison.NOT_EQUAL, left, right);
        if (left.type() == PrimitiveType.NULL || right.type() == PrimitiveType.NULL) {
            return new Expression.Not(new Expression.IsNull(left.type() == PrimitiveType.NULL ? right : left));
        }
        Expression whenNull = isKnown(left) || isKnown(right)
                ? new Expression.Literal(Value.TRUE)
                : new Expression.Compare(
                        Comparison.NOT_EQUAL,
                        new Expression.IsNull(Repetition.again(left, "IS DISTINCT FROM")),
                        new Expression.IsNull(Repetition.again(right, "IS DISTINCT FROM")));
        return new Expression.Coalesce(List.of(differs, whenNull));
    }

    Expression between(Expression operand, Expression low, Expression high) {
        Type common = CommonType.toCompare(List.of(operand, low, high), false);
        if (operand.isVolatile() && ExactTypes.isNumber(common) && isKnown(low) && isKnown(high)) {
            return ChoiceFunctions.between(operand, casts.cast(low, common), casts.cast(high, common), casts);
        }
        return new Expression.And(List.of(
                compareAs(common, Comparison.GREATER_OR_EQUAL, operand, low),
                compareAs(common, Comparison.LESS_OR_EQUAL, Repetition.again(operand, "BETWEEN"), high)));
    }

    Expression nullIf(Expression operand, Expression unwanted) {
        Type common = CommonType.toCompare(List.of(operand, unwanted), true);
        if (operand.isVolatile() && ExactTypes.isNumber(operand.type()) && isKnown(unwanted)) {
            return ChoiceFunctions.nullIf(operand, casts.cast(unwanted, common), casts);
        }
        return new Expression.Case(
                List.of(compareAs(common, Comparison.EQUAL, operand, unwanted)),
                List.of(Constants.nullOf(operand.type())),
                Repetition.again(operand, "nullif"));
    }

    Expression in(Expression operand, List<Expression> items) {
        List<Expression> all = new ArrayList<>(items);
        all.addFirst(operand);
        Type common = CommonType.toCompare(all, true);
        boolean keepsType = Placement.applies(operand.type(), common, casts);
        List<Value> values = new ArrayList<>();
        List<Expression> terms = new ArrayList<>();
        Placement absent = null;
        for (Expression item : items) {
            Value value = Constants.tryValue(operandAs(common, item, keepsType));
            if (value == null) {
                terms.add(compareAs(common, Comparison.EQUAL, operand, item));
            } else if (!keepsType) {
                values.add(value);
            } else if (value instanceof Value.Integral number) {
                Placement place = Placement.of(number, operand.type());
                if (place.exact()) {
                    values.add(place.floor());
                } else {
                    absent = place;
                }
            } else {
                values.add(new Value.Null(operand.type()));
            }
        }
        if (!values.isEmpty()) {
            terms.addFirst(new Expression.InList(keepsType ? operand : casts.toCompare(operand, common), values));
        } else if (terms.isEmpty()) {
            return absent == null ? new Expression.Literal(Value.FALSE) : absent.compare(Comparison.EQUAL, operand);
        }
        if (terms.size() == 1) {
            return terms.getFirst();
        }
        Repetition.again(operand, "IN");
        return new Expression.Or(terms);
    }

    private Expression compareAs(Type common, Comparison comparison, Expression left, Expression right) {
        if (Constants.isConstant(left) && !Constants.isConstant(right)) {
            return compareAs(common, comparison.mirrored(), right, left);
        }
        if (!Constants.isConstant(left) && Placement.applies(left.type(), common, casts)) {
            Value value = Constants.tryValue(operandAs(common, right, true));
            if (value instanceof Value.Integral number) {
                return Placement.of(number, left.type()).compare(comparison, left);
            }
        }
        if (left.type() == PrimitiveType.FLOAT
                && common == PrimitiveType.DOUBLE
                && Constants.tryValue(casts.cast(right, common)) instanceof Value.Floating(Type _, double number)
                && (float) number == number) {
            return new Expression.Compare(
                    comparison, left, new Expression.Literal(new Value.Floating(PrimitiveType.FLOAT, number)));
        }
        return new Expression.Compare(comparison, casts.toCompare(left, common), casts.toCompare(right, common));
    }

    /** An operand that is to be placed keeps its own type where it can, since the common one may not hold it. */
    private Expression operandAs(Type common, Expression operand, boolean toPlace) {
        return toPlace && Placement.applies(operand.type(), common, casts) ? operand : casts.toCompare(operand, common);
    }

    private static boolean isKnown(Expression expression) {
        Value value = Constants.tryValue(expression);
        return value != null && !(value instanceof Value.Null);
    }
}
