package dev.gatun.window.aggregate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
import dev.gatun.window.Block;
import dev.gatun.window.Marks;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the rows or the nulls of any frame in constant time. */
final class Counts implements Aggregator {
    /** Absent if every row counts. */
    private final @Nullable Marks counted;

    private final int most;

    /** @param most at which a count stops */
    Counts(AggregateCall call, ReadRows rows, int most, Block block) {
        this.most = most;
        if (call.function() == BasicAggregate.COUNT_ROWS) {
            counted = rows.isAll() ? null : new Marks(block, rows::between);
        } else {
            Expression value = call.arguments().getFirst();
            counted = new Marks(
                    block,
                    (start, end, scratch) -> rows.between(start, end, scratch)
                            .andNot(block.defined(value, start, end, scratch).bitmap(), scratch));
        }
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        FlatColumn counts = FlatColumn.allocate(PrimitiveType.BIGINT, count, slice.scratch);
        long to = counts.data().fill(0).address();
        if (counted == null || counted.count() > 0) {
            frames.forEach(part -> add(part, count, to));
        }
        return counts;
    }

    private void add(Spans part, int count, long to) {
        for (int i = 0; i < count; i++) {
            int rows = counted == null ? part.size(i) : counted.within(part, i);
            Raw.putLong(to + 8L * i, Math.min(most, (int) Raw.getLong(to + 8L * i) + rows));
        }
    }
}
