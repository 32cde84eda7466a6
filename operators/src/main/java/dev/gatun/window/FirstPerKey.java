package dev.gatun.window;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateSink;
import dev.gatun.aggregate.AggregateSource;
import dev.gatun.aggregate.Aggregation;
import dev.gatun.aggregate.ordered.Pick;
import dev.gatun.expression.Expression;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;

/** The first row of the input for each key, without a sort: the rows are grouped, and each column keeps its first. */
public final class FirstPerKey {
    private static final Pick FIRST = new Pick("first", Pick.By.ORDER, Pick.Skips.NONE, 0);

    private FirstPerKey() {}

    public static Flow over(List<Integer> keys, Flow input, List<Type> types) {
        List<Expression> grouping = keys.stream()
                .<Expression>map(key -> new Expression.Input(key, types.get(key)))
                .toList();
        List<AggregateCall> calls = new ArrayList<>();
        List<Expression> columns = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            Type type = types.get(column);
            int place = keys.indexOf(column);
            if (place < 0) {
                place = keys.size() + calls.size();
                calls.add(new AggregateCall(FIRST, new Expression.Input(column, type)));
            }
            columns.add(new Expression.Input(place, type));
        }
        Aggregation aggregation = new Aggregation(grouping, calls);
        return Flow.of(new AggregateSource(
                        aggregation, input.into(new AggregateSink(aggregation), Pipeline.Delivery.UNORDERED)))
                .then(new ProjectOperator(columns));
    }
}
