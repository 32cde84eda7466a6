package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.KeyLayout;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a GROUP BY computes, and the row that holds one group: its packed key, then each aggregate's state. */
public final class Aggregation {
    final int keyCount;
    final KeyLayout keys;

    /** Their inputs start with the keys. */
    final Accumulators states;

    /** For each output column, the call that gives it, or -1 if it is read from the packed key. */
    private final List<Integer> outputs = new ArrayList<>();

    public Aggregation(List<Expression> groupKeys, List<AggregateCall> calls) {
        keyCount = groupKeys.size();
        keys = new KeyLayout(groupKeys.stream().map(Expression::type).toList());
        List<AggregateCall> all = new ArrayList<>(calls);
        for (Expression key : groupKeys) {
            // An interval is packed as its length, from which its months and days cannot be had back.
            boolean lossy = key.type() == PrimitiveType.INTERVAL || Nested.hasEqualForms(key.type());
            outputs.add(lossy ? all.size() : -1);
            if (lossy) {
                all.add(new AggregateCall(BasicAggregate.MIN, key));
            }
        }
        IntStream.range(0, calls.size()).forEach(outputs::add);
        states = new Accumulators(all, groupKeys, keys.bytes());
    }

    int rowBytes() {
        return states.end();
    }

    /** The keys and results of a list of groups, whose strings {@code rows} keeps alive. */
    Batch output(long groups, int count, Retained rows, Run run, Scratch scratch) {
        Batch.Loader loader = (index, _, _) -> {
            if (outputs.get(index) >= 0) {
                return states.result(outputs.get(index), groups, count, rows, run, scratch);
            }
            FlatColumn key = keys.unpack(index, groups, count, scratch);
            return key.layout() == Layout.VIEW ? key.withStrings(rows) : key;
        };
        return new Batch(outputs.size(), Selection.all(count, scratch), loader, scratch);
    }
}
