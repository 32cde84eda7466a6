package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.row.KeyLayout;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a GROUP BY computes, and the row that holds one group: its packed key, then each aggregate's state. */
public final class Aggregation {
    /** The keys, then the arguments. */
    final List<Expression> inputs;

    final int keyCount;
    final KeyLayout keys;
    final List<Accumulator> accumulators = new ArrayList<>();
    /** For each output column, the accumulator that gives it, or null if it is read from the packed key. */
    private final List<@Nullable Accumulator> outputs = new ArrayList<>();

    private int rowBytes;

    public Aggregation(List<Expression> groupKeys, List<AggregateCall> calls) {
        inputs = new ArrayList<>(groupKeys);
        keyCount = groupKeys.size();
        keys = new KeyLayout(groupKeys.stream().map(Expression::type).toList());
        rowBytes = keys.bytes();
        for (Expression key : groupKeys) {
            // An interval is packed as its length, from which its months and days cannot be had back.
            boolean lossy = key.type() == PrimitiveType.INTERVAL || Nested.hasEqualForms(key.type());
            outputs.add(lossy ? add(new AggregateCall(AggregateFunction.MIN, key)) : null);
        }
        calls.forEach(call -> outputs.add(add(call)));
    }

    int rowBytes() {
        return rowBytes;
    }

    /** The keys and results of a list of groups, whose strings {@code rows} keeps alive. */
    Batch output(long groups, int count, Retained rows, Scratch scratch) {
        Batch.Loader loader = (index, _, _) -> {
            Accumulator accumulator = outputs.get(index);
            FlatColumn column = accumulator == null
                    ? keys.unpack(index, groups, count, scratch)
                    : accumulator.result(groups, count, scratch);
            return column.layout() == Layout.VIEW ? column.withStrings(rows) : column;
        };
        return new Batch(outputs.size(), Selection.all(count, scratch), loader, scratch);
    }

    private Accumulator add(AggregateCall call) {
        Expression argument = call.argument();
        if (argument != null && (argument.isVolatile() || !inputs.contains(argument))) {
            inputs.add(argument);
        }
        Accumulator accumulator = Accumulator.of(call, inputs.lastIndexOf(argument), rowBytes);
        accumulators.add(accumulator);
        rowBytes += accumulator.stateBytes();
        return accumulator;
    }
}
