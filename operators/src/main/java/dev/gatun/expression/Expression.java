package dev.gatun.expression;

import dev.gatun.loop.ScalarFunction;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A typed expression whose columns are positions in its input. Casts are explicit: the operands of a comparison,
 * the branches of a CASE and the like already have one type. Equal expressions give equal values, unless volatile.
 */
public sealed interface Expression {
    Type type();

    List<Expression> children();

    /** The same node over other children, given in the order of {@link #children}. */
    Expression withChildren(List<Expression> children);

    /** Whether it can raise an error for some row. If so it must never be moved ahead of what guards it. */
    default boolean canFail() {
        if (failsItself()) {
            return true;
        }
        for (Expression child : children()) {
            if (child.canFail()) {
                return true;
            }
        }
        return false;
    }

    /** As {@link #canFail}, without regard to its children. */
    default boolean failsItself() {
        return (this instanceof Call call && call.function().canFail())
                || (this instanceof ColumnCall whole && whole.function().canFail());
    }

    /** Whether it can give another value each time. If so it is never folded, shared or moved. */
    default boolean isVolatile() {
        return anyMatch(node -> (node instanceof Call call && call.function().isVolatile())
                || (node instanceof ColumnCall whole && whole.function().isVolatile()));
    }

    default boolean anyMatch(Predicate<Expression> test) {
        if (test.test(this)) {
            return true;
        }
        for (Expression child : children()) {
            if (child.anyMatch(test)) {
                return true;
            }
        }
        return false;
    }

    /** Applies {@code rule} to every node, children first. A part that it leaves alone stays the same object. */
    @SuppressWarnings("ReferenceEquality")
    default Expression rewrite(UnaryOperator<Expression> rule) {
        List<Expression> children = children();
        List<Expression> changed = null;
        for (int index = 0; index < children.size(); index++) {
            Expression child = children.get(index).rewrite(rule);
            if (child != children.get(index)) {
                changed = changed == null ? new ArrayList<>(children) : changed;
                changed.set(index, child);
            }
        }
        return rule.apply(changed == null ? this : withChildren(changed));
    }

    /** A node without children. */
    sealed interface Leaf extends Expression {
        @Override
        default List<Expression> children() {
            return List.of();
        }

        @Override
        default Expression withChildren(List<Expression> children) {
            return this;
        }
    }

    /** A node of type BOOLEAN. */
    sealed interface Condition extends Expression {
        @Override
        default Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    record Input(int column, Type type) implements Leaf {}

    record Literal(Value value) implements Leaf {
        @Override
        public Type type() {
            return value.type();
        }
    }

    /** Null if any argument is. */
    record Call(ScalarFunction function, List<Expression> children) implements Expression {
        @Override
        public Type type() {
            return function.resultType();
        }

        @Override
        public Expression withChildren(List<Expression> newChildren) {
            return new Call(function, newChildren);
        }
    }

    record ColumnCall(ColumnFunction function, List<Expression> children) implements Expression {
        @Override
        public Type type() {
            return function.type();
        }

        @Override
        public Expression withChildren(List<Expression> newChildren) {
            return new ColumnCall(function, newChildren);
        }
    }

    /** The operand's values as another type with the same lane, or a wider integer lane: a cast that computes nothing. */
    record Retype(Expression operand, Type type) implements Expression {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new Retype(children.getFirst(), type);
        }
    }

    record Compare(Comparison comparison, Expression left, Expression right) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(left, right);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new Compare(comparison, children.get(0), children.get(1));
        }
    }

    /** Both ends included, and not null. For integer lanes of up to 64 bits, where it is one pass. */
    record InRange(Expression operand, long low, long high) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new InRange(children.getFirst(), low, high);
        }
    }

    /** SQL's IN over constants of the operand's type, nulls among them. */
    record InList(Expression operand, List<Value> values) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new InList(children.getFirst(), values);
        }
    }

    /** A term is computed only for rows that those before it have not made false. */
    record And(List<Expression> children) implements Condition {
        @Override
        public Expression withChildren(List<Expression> terms) {
            return new And(terms);
        }
    }

    /** A term is computed only for rows that those before it have not made true. */
    record Or(List<Expression> children) implements Condition {
        @Override
        public Expression withChildren(List<Expression> terms) {
            return new Or(terms);
        }
    }

    record Not(Expression operand) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new Not(children.getFirst());
        }
    }

    record IsNull(Expression operand) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(operand);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new IsNull(children.getFirst());
        }
    }

    /**
     * An early copy of a condition that can fail, and that is tested again behind its guards. It is true where the
     * condition is, and for every row of a batch in which the condition fails: so it drops rows, and never raises.
     */
    record Tentative(Expression condition) implements Condition {
        @Override
        public List<Expression> children() {
            return List.of(condition);
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            return new Tentative(children.getFirst());
        }

        @Override
        public boolean canFail() {
            return false;
        }
    }

    /** Each condition and result is computed only for the rows that reach it. */
    record Case(List<Expression> conditions, List<Expression> results, Expression otherwise) implements Expression {
        @Override
        public Type type() {
            return otherwise.type();
        }

        @Override
        public List<Expression> children() {
            return Stream.of(conditions, results, List.of(otherwise))
                    .flatMap(List::stream)
                    .toList();
        }

        @Override
        public Expression withChildren(List<Expression> children) {
            int branches = conditions.size();
            return new Case(
                    children.subList(0, branches), children.subList(branches, 2 * branches), children.getLast());
        }
    }

    /** Each child is computed only for the rows that are still null. */
    record Coalesce(List<Expression> children) implements Expression {
        @Override
        public Type type() {
            return children.getFirst().type();
        }

        @Override
        public Expression withChildren(List<Expression> newChildren) {
            return new Coalesce(newChildren);
        }
    }
}
