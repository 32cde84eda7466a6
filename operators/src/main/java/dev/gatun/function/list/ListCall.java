package dev.gatun.function.list;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.function.Invocation;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A function of lists, bound to its types.
 *
 * @param kernel needs value equality, which a record has, and a reference to a static method too
 */
public record ListCall(String name, Type type, Kernel kernel, Set<Trait> traits, List<Expression> inner)
        implements ColumnFunction {
    /** Computes a batch's results. */
    public interface Kernel {
        Column apply(Operands call);
    }

    /** How a function differs from one that never fails, and gives null for a null. */
    public enum Trait {
        CAN_FAIL,
        SEES_NULLS
    }

    public static Expression of(Invocation call, Type type, Kernel kernel, Trait... traits) {
        return new Expression.ColumnCall(
                new ListCall(call.name(), type, kernel, Set.of(traits), List.of()), call.arguments());
    }

    @Override
    public boolean canFail() {
        return traits.contains(Trait.CAN_FAIL) || inner.stream().anyMatch(Expression::canFail);
    }

    @Override
    public boolean isStrict() {
        return !traits.contains(Trait.SEES_NULLS);
    }

    @Override
    public boolean isVolatile() {
        return inner.stream().anyMatch(Expression::isVolatile);
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> compiled, Scratch scratch) {
        return kernel.apply(new Operands(name, type, arguments, rows, compiled, scratch));
    }
}
