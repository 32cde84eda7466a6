package dev.gatun.host;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;

/**
 * A scalar function of the host program, bound to its types.
 *
 * @param targets gives the object that a worker calls the code on
 */
public record HostFunction(String name, RowCode code, Callable<Object> targets, boolean isVolatile)
        implements ColumnFunction {
    @Override
    public Type type() {
        return code.resultType();
    }

    @Override
    public boolean canFail() {
        return true;
    }

    @Override
    public boolean isStrict() {
        return code.isStrict();
    }

    @Override
    public ColumnFunction forWorker(Scratch lasting) {
        Object own = UserCode.call(toString(), lasting.pool(), targets::call);
        return new HostFunction(name, code, () -> own, isVolatile);
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        String what = toString();
        return code.apply(what, UserCode.call(what, scratch.pool(), targets::call), arguments, rows, scratch);
    }

    @Override
    public String toString() {
        return "function " + name;
    }
}
