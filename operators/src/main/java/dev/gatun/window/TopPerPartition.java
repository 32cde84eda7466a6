package dev.gatun.window;

import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.operator.FilterOperator;
import dev.gatun.pipeline.Flow;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/**
 * The rows whose ranking in their partition is above {@code offset} and at most {@code offset + count}.
 *
 * @param ranking ROW_NUMBER, RANK or DENSE_RANK
 */
public record TopPerPartition(
        List<Integer> partition, List<SortKey> order, WindowFunction ranking, long offset, long count) {
    /** The input's columns and the ranking. */
    public Flow over(Flow input, List<Type> types) {
        long last = offset + count < 0 ? Long.MAX_VALUE : offset + count;
        WindowCall call = new WindowCall.Builtin(ranking, List.of(), false, WindowFrame.DEFAULT);
        Expression rank = new Expression.Input(types.size(), PrimitiveType.BIGINT);
        Expression wanted = count <= 0 || offset == Long.MAX_VALUE
                ? new Expression.Literal(Value.FALSE)
                : new Expression.InRange(rank, offset + 1, last);
        List<Type> keyTypes = partition.stream().map(types::get).toList();
        return new Window(partition, order, List.of(call))
                .over(
                        input,
                        types,
                        sort -> Leaders.canHold(this, last)
                                ? (run, outlet) -> new TopSieve(
                                        new Leaders(this, keyTypes, (int) last, run), sort.open(run, outlet), run)
                                : sort)
                .then(new FilterOperator(List.of(wanted)));
    }
}
