package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.holistic.GroupLists;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import java.util.ArrayList;
import java.util.List;

/** Gives the ordered rows to another function's accumulator. */
final class Replay extends Collector {
    private final List<Integer> arguments;
    private final Accumulators inner;

    Replay(Place place, AggregateFunction function) {
        super(place, false);
        List<Expression> columns = new ArrayList<>();
        place.argumentTypes().forEach(type -> columns.add(new Expression.Input(columns.size(), type)));
        this.arguments = place.arguments();
        this.inner = new Accumulators(List.of(new AggregateCall(function, columns, null, List.of())), columns, 0);
    }

    @Override
    Column finish(GroupLists lists, Retained owner, Run run, Scratch scratch) {
        StateMemory memory = scratch.hold(new StateMemory(scratch.pool()));
        long states =
                scratch.allocate((long) inner.end() * lists.groups()).fill(0).address();
        long groups = scratch.allocate(8L * lists.groups()).address();
        for (int group = 0; group < lists.groups(); group++) {
            Raw.putLong(groups + 8L * group, states + (long) inner.end() * group);
        }
        Scratch work = scratch.child();
        for (int start = 0, group = 0; start < lists.total(); ) {
            run.checkAlive();
            int count = Math.min(Batch.DEFAULT_ROWS, lists.total() - start);
            long targets = work.allocate(8L * count).address();
            for (int row = 0; row < count; row++) {
                while (start + row >= lists.start(group + 1)) {
                    group++;
                }
                Raw.putLong(targets + 8L * row, Raw.getLong(groups + 8L * group));
            }
            long items = lists.items() + 8L * start;
            Batch.Loader loader = (index, _, _) -> records.unpack(arguments.get(index), items, count, owner, work);
            Batch batch = new Batch(arguments.size(), Selection.all(count, work), loader, work);
            inner.update(batch, batch.selection(), targets, new Accumulators.Position(0, start), memory, work);
            work.reset();
            start += count;
        }
        return inner.result(0, groups, lists.groups(), memory, run, scratch);
    }
}
