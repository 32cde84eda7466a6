package dev.gatun.window;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.ColumnBuilder;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A window without keys whose calls look only a little way back: row_number, and lag by a constant. It keeps no rows but
 * those. For one task, whose batches have all their rows selected.
 */
record StreamedWindow(List<WindowCall> calls) implements Operator {
    /** These rows are copied again for each batch. */
    private static final int LONGEST_LAG = 1024;

    static boolean canStream(WindowCall call) {
        return call instanceof WindowCall.Builtin builtin
                && (builtin.function() == WindowFunction.ROW_NUMBER || lag(builtin) > 0);
    }

    @Override
    public Local open(Run run, Scratch lasting) {
        List<BiFunction<Batch, Scratch, Column>> columns = new ArrayList<>();
        for (WindowCall call : calls) {
            WindowCall.Builtin builtin = (WindowCall.Builtin) call;
            columns.add(lag(builtin) > 0 ? new Lag(builtin, lasting)::next : new RowNumber()::next);
        }
        return (batch, scratch) -> {
            List<Column> values =
                    columns.stream().map(column -> column.apply(batch, scratch)).toList();
            return batch.with(values.size(), values::get);
        };
    }

    /** The offset of a lag that can stream, or else 0. */
    private static int lag(WindowCall.Builtin call) {
        return call.function() == WindowFunction.LAG
                        && !call.ignoreNulls()
                        && call.arguments().get(2) instanceof Expression.Literal
                        && call.arguments().get(1)
                                instanceof Expression.Literal(Value.Integral(Type _, BigInteger offset))
                        && offset.signum() > 0
                        && offset.longValue() <= LONGEST_LAG
                ? offset.intValue()
                : 0;
    }

    private static final class RowNumber {
        private long rows;

        Column next(Batch batch, Scratch scratch) {
            FlatColumn numbers = FlatColumn.allocate(PrimitiveType.BIGINT, batch.size(), scratch);
            long to = numbers.address();
            long first = rows + 1;
            for (int row = 0; row < numbers.size(); row++) {
                Raw.putLong(to + 8L * row, first + row);
            }
            rows += batch.size();
            return numbers;
        }
    }

    private static final class Lag {
        private final int offset;
        private final Evaluator values;
        private final Scratch memory;
        /** The latest values, and at first as many defaults. */
        private Column latest;

        Lag(WindowCall.Builtin call, Scratch lasting) {
            this.offset = lag(call);
            this.values = new Evaluator(call.arguments().subList(0, 1), lasting);
            this.memory = lasting.child();
            this.latest = new Evaluator(call.arguments().subList(2, 3), lasting)
                    .project(Batch.of(List.of(), Selection.all(offset, lasting), lasting), lasting)
                    .column(0);
        }

        Column next(Batch batch, Scratch scratch) {
            Type type = latest.type();
            try (ColumnBuilder both = new ColumnBuilder(type, Layout.of(type), offset + batch.size(), scratch.pool())) {
                both.append(latest, Selection.all(offset, scratch), scratch);
                both.append(values.project(batch, scratch).column(0), batch.selection(), scratch);
                memory.reset();
                FlatColumn all = both.column();
                all.retain();
                latest = memory.hold(all).slice(batch.size(), offset, memory);
                FlatColumn lagged = all.slice(0, batch.size(), scratch);
                Selection defined = batch.selection().and(lagged.validity(), scratch);
                return defined.isAll() ? lagged.withValidity(null) : lagged;
            }
        }
    }
}
