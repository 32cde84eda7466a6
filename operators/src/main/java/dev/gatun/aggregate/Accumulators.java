package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The states of some calls, side by side in a row. Zeroed bytes are the states of no rows. Holds nothing of a run, so
 * all tasks share it. A <em>list</em> of rows is the address of their addresses.
 */
public final class Accumulators {
    /**
     * Where a batch's rows are in the input: in which chunk, and where in that. Neither is negative.
     *
     * @param rowNumbers the address of ints that say how far past {@code row} each is, or 0 if they follow one another
     */
    public record Position(long chunk, long row, long rowNumbers) {
        public Position(long chunk, long row) {
            this(chunk, row, 0);
        }

        /** Where the batch's row of this index is in the chunk. */
        public long row(int index) {
            return row + Selection.rowOrIndex(rowNumbers, index);
        }

        /** As the last column of a batch. */
        Column toColumn(Scratch scratch) {
            FlatColumn words = FlatColumn.allocate(PrimitiveType.BIGINT, 3, scratch);
            Raw.putLong(words.address(0), chunk);
            Raw.putLong(words.address(1), row);
            Raw.putLong(words.address(2), rowNumbers);
            return words;
        }

        static Position of(FlatColumn words) {
            return new Position(
                    Raw.getLong(words.address(0)), Raw.getLong(words.address(1)), Raw.getLong(words.address(2)));
        }
    }

    private final List<Expression> inputs;
    private final List<Accumulator> accumulators = new ArrayList<>();

    /** For each call, the column of its filter, or -1. */
    private final int[] filters;

    private final boolean readsPositions;
    private final int end;

    /** Those whose updates do too much for the misses of several rows to overlap. */
    private final List<Accumulator> slow = new ArrayList<>();

    /**
     * @param leading expressions to put first among the {@link #inputs}
     * @param start where the states start in a row: a multiple of 8
     */
    public Accumulators(List<AggregateCall> calls, List<Expression> leading, int start) {
        inputs = new ArrayList<>(leading);
        List<AggregateCall> overColumns =
                calls.stream().map(call -> call.map(this::input)).toList();
        List<Type> types = inputs.stream().map(Expression::type).toList();
        int offset = start;
        for (AggregateCall call : overColumns) {
            List<SortKey> order = new ArrayList<>();
            call.order()
                    .forEach(key -> order.add(new SortKey(column(key.value()), key.descending(), key.nullsFirst())));
            order.add(new SortKey(inputs.size(), false, false));
            List<Integer> arguments =
                    call.arguments().stream().map(Accumulators::column).toList();
            accumulators.add(call.function().accumulator(new Place(offset, types, arguments, order)));
            offset += accumulators.getLast().stateBytes();
            if (!(call.function() instanceof BasicAggregate)) {
                slow.add(accumulators.getLast());
            }
        }
        end = offset;
        filters = overColumns.stream().mapToInt(call -> column(call.filter())).toArray();
        readsPositions = calls.stream().anyMatch(call -> call.function().dependsOnOrder());
    }

    /** What to compute of the input's rows, as the columns of the batch that {@link #update} takes. */
    public List<Expression> inputs() {
        return inputs;
    }

    /** Where the states end in a row. */
    public int end() {
        return end;
    }

    /**
     * Adds each of {@code rows} to the states whose address is at that row of {@code groups}.
     *
     * @param position gives the rows their order. Those of one state must ascend within a batch, but batches may come,
     *     and states be merged, in any order
     */
    public void update(
            Batch batch, Selection rows, long groups, Position position, StateMemory memory, Scratch scratch) {
        Batch all = withPositions(batch, position, scratch);
        for (int call = 0; call < filters.length; call++) {
            accumulators.get(call).update(all, passing(call, all, rows, scratch), groups, memory, scratch);
        }
    }

    /** Worth calling before an update of states that are not in cache. See {@link Accumulator#prefetch}. */
    long prefetch(Selection rows, long groups) {
        long sum = 0;
        for (int index = 0; index < slow.size(); index++) {
            sum += slow.get(index).prefetch(rows.rowsUnlessAll(), rows.count(), groups);
        }
        return sum;
    }

    /** As {@link #update}, where the rows of {@code parts[i]} go to {@code groups[i]}, for i below {@code count}. */
    public void updateParts(
            Batch batch,
            Selection[] parts,
            long[] groups,
            int count,
            Position position,
            StateMemory memory,
            Scratch scratch) {
        Batch all = withPositions(batch, position, scratch);
        // Column by column, so that each stays in cache for all the parts.
        for (int call = 0; call < filters.length; call++) {
            for (int part = 0; part < count; part++) {
                Selection rows = passing(call, all, parts[part], scratch);
                if (!rows.isEmpty()) {
                    accumulators.get(call).updateOne(all, rows, groups[part], memory, scratch);
                }
            }
        }
    }

    /** See {@link Accumulator#merge}. */
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (Accumulator accumulator : accumulators) {
            accumulator.merge(targets, sources, count, memory);
        }
    }

    /**
     * One call's results for a list of rows, whose states it leaves as they are. Strings may lie in the states' memory,
     * which {@code owner} holds, and then last only until the state is updated.
     */
    public Column result(int call, long groups, int count, Retained owner, Run run, Scratch scratch) {
        return accumulators.get(call).result(groups, count, owner, run, scratch);
    }

    private Selection passing(int call, Batch batch, Selection rows, Scratch scratch) {
        if (filters[call] < 0) {
            return rows;
        }
        FlatColumn passes = batch.flat(filters[call]);
        return rows.and(passes.data(), scratch).and(passes.validity(), scratch);
    }

    private Batch withPositions(Batch batch, Position position, Scratch scratch) {
        return readsPositions ? batch.with(1, _ -> position.toColumn(scratch)) : batch;
    }

    private Expression input(Expression expression) {
        if ((expression.isVolatile() && !SingleDraw.isIn(expression)) || !inputs.contains(expression)) {
            inputs.add(expression);
        }
        return new Expression.Input(inputs.lastIndexOf(expression), expression.type());
    }

    private static int column(@Nullable Expression input) {
        return input instanceof Expression.Input(int column, Type _) ? column : -1;
    }
}
