package dev.gatun.function.list;

import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.expression.Expression;
import dev.gatun.function.nested.Access;
import dev.gatun.function.nested.Mapping;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Field;
import dev.gatun.type.StructType;
import java.util.List;
import java.util.Set;

/**
 * Aggregates each list as a group of its own, into a struct with a field for each call.
 *
 * @param calls over the element
 */
public record ListAggregate(List<AggregateCall> calls) implements ListCall.Kernel {
    /** @param result over the results of the calls */
    public static Expression of(String name, Expression list, List<AggregateCall> calls, Expression result) {
        StructType results = new StructType(calls.stream()
                .map(call -> new Field(call.function().name(), call.type()))
                .toList());
        List<Expression> inputs = new Accumulators(calls, List.of(), 0).inputs();
        ListCall aggregate =
                new ListCall(name, results, new ListAggregate(calls), Set.of(ListCall.Trait.CAN_FAIL), inputs);
        StructType one = StructType.of(new Field("result", result.type()));
        Expression finished = new Expression.ColumnCall(
                new Mapping.OfFields("finish", one, List.of(result)),
                List.of(new Expression.ColumnCall(aggregate, List.of(list))));
        return new Expression.ColumnCall(new Access.FieldOf(one, 0), List.of(finished));
    }

    @Override
    public Column apply(Operands call) {
        Scratch scratch = call.scratch();
        ListColumn lists = Nested.openList(call.columns().getFirst(), call.rows(), scratch);
        Accumulators accumulators = new Accumulators(calls, List.of(), 0);
        int size = lists.size();
        Buffer states = scratch.allocate((long) accumulators.end() * size).fill(0);
        long groups = scratch.allocate(8L * size).address();
        long ofElements = scratch.allocate(8L * lists.child().size()).address();
        for (int row = 0; row < size; row++) {
            long state = states.address() + (long) accumulators.end() * row;
            Raw.putLong(groups + 8L * row, state);
            for (int element = lists.start(row), end = lists.end(row); element != end; element++) {
                Raw.putLong(ofElements + 8L * element, state);
            }
        }
        StateMemory memory = scratch.hold(new StateMemory(scratch.pool()));
        Selection elements = lists.elements(call.rows(), scratch);
        if (!elements.isEmpty()) {
            Batch inputs = call.inner().apply(Batch.of(List.of(lists.child()), elements, scratch));
            accumulators.update(inputs, elements, ofElements, new Accumulators.Position(0, 0), memory, scratch);
        }
        Retained owner = Retained.all(List.of(states, memory));
        Run run = Run.detached(scratch.pool());
        return new StructColumn(
                (StructType) call.type(),
                size,
                lists.validity(),
                index -> accumulators.result(index, groups, size, owner, run, scratch));
    }
}
