package dev.gatun.function.list;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.holistic.Quickselect;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.ColumnBuilder;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Folds each list from the left. All of a batch's lists take their n-th step together; the longest come first, so that
 * those still going are always the first rows. The arguments are the list, its initial value if it has one, and what
 * the step reads of the row.
 *
 * @param step over the value so far, the element, its position, and then what it reads of the row
 * @param first over the same columns: the value after the first element. Null if there is an initial value
 * @param evaluator that of one worker, once it has one
 */
public record Reduction(
        String name,
        Expression step,
        @Nullable Expression first,
        @Nullable Evaluator evaluator) implements ColumnFunction {
    /** The columns before the first that is read of the row. */
    public static final int PARAMETERS = 3;

    @Override
    public Type type() {
        return step.type();
    }

    @Override
    public boolean canFail() {
        return first != null || step.canFail();
    }

    @Override
    public boolean isStrict() {
        return false;
    }

    @Override
    public boolean isVolatile() {
        return step.isVolatile();
    }

    /** It compiles the step itself, to run it in memory that each round gives back. */
    @Override
    public ColumnFunction forWorker(Scratch lasting) {
        return new Reduction(
                name, step, first, new Evaluator(first == null ? List.of(step) : List.of(step, first), lasting));
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        OpenLists lists = OpenLists.of(arguments.getFirst(), rows, scratch);
        Selection defined = rows.and(lists.validity(), scratch);
        int count = defined.count();
        if (count == 0) {
            return Flatten.nulls(type(), rows.size(), scratch);
        }
        long order = longestFirst(lists, defined, scratch);
        if (first != null && lists.length(Selection.row(order, count - 1)) == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, name + " needs an initial value for an empty list");
        }
        List<Column> ofRows = arguments.stream()
                .skip(1)
                .map(column -> Flatten.takeAny(column, order, count, scratch))
                .toList();
        Rounds rounds =
                new Rounds(lists, order, defined, ofRows.subList(first == null ? 1 : 0, ofRows.size()), scratch);
        FlatColumn results = rounds.run(first == null ? ofRows.getFirst() : Flatten.nulls(type(), count, scratch));
        return OpenLists.pick(results, rounds.places, defined, scratch);
    }

    private static long longestFirst(OpenLists lists, Selection defined, Scratch scratch) {
        int count = defined.count();
        long words = scratch.allocate(8L * count).address();
        for (int i = 0; i < count; i++) {
            int row = Selection.row(defined.rows(), i);
            Raw.putLong(words + 8L * i, (long) (Integer.MAX_VALUE - lists.length(row)) << 32 | row);
        }
        Quickselect.sort(words, count);
        long order = scratch.allocate(4L * count).address();
        for (int i = 0; i < count; i++) {
            Raw.putInt(order + 4L * i, Raw.getInt(words + 8L * i));
        }
        return order;
    }

    /** One batch's folding. */
    private final class Rounds {
        /** For each of the batch's rows, that of its result. */
        final long places;

        private final OpenLists lists;
        private final long order;
        private final List<Column> captured;
        private final Scratch scratch;
        private final long ascending;
        private int going;

        Rounds(OpenLists lists, long order, Selection defined, List<Column> captured, Scratch scratch) {
            this.places = scratch.allocate(4L * defined.size()).address();
            this.lists = lists;
            this.order = order;
            this.captured = captured;
            this.scratch = scratch;
            this.ascending = Selection.all(defined.count(), scratch).rows();
            this.going = defined.count();
        }

        FlatColumn run(Column initial) {
            Scratch work = scratch.child();
            // Holds the values of the round before, while the next round's memory is reused.
            Scratch carried = scratch.child();
            Column values = initial;
            try (ColumnBuilder results = builder(going)) {
                for (int round = 0, done = 0; ; round++) {
                    int before = going;
                    while (going > 0 && lists.length(Selection.row(order, going - 1)) == round) {
                        going--;
                    }
                    for (int i = going; i < before; i++) {
                        Raw.putInt(places + 4L * Selection.row(order, i), done++);
                    }
                    if (going < before) {
                        results.append(values, Selection.range(going, before, before, work), work);
                    }
                    if (going == 0) {
                        return kept(results, scratch);
                    }
                    try (ColumnBuilder next = builder(going)) {
                        next.append(advance(values, round, work), Selection.all(going, work), work);
                        work.reset();
                        carried.reset();
                        values = kept(next, carried);
                    }
                }
            }
        }

        private Column advance(Column values, int round, Scratch work) {
            Batch.Loader loader = (column, _, _) -> switch (column) {
                case 0 -> Flatten.takeAny(values, ascending, going, work);
                case 1 -> elements(round, work);
                case 2 -> position(round, work);
                default -> Flatten.takeAny(captured.get(column - PARAMETERS), ascending, going, work);
            };
            Batch batch = new Batch(PARAMETERS + captured.size(), Selection.all(going, work), loader, work);
            return requireNonNull(evaluator).project(batch, work).column(round == 0 && first != null ? 1 : 0);
        }

        private Column elements(int round, Scratch work) {
            long elements = work.allocate(4L * going).address();
            for (int i = 0; i < going; i++) {
                Raw.putInt(elements + 4L * i, lists.start(Selection.row(order, i)) + round);
            }
            return Flatten.takeAny(lists.child(), elements, going, work);
        }

        private Column position(int round, Scratch work) {
            FlatColumn position = FlatColumn.allocate(PrimitiveType.BIGINT, 1, work);
            Raw.putLong(position.address(), round + 1L);
            return new ConstantColumn(position, going);
        }

        private ColumnBuilder builder(int capacity) {
            return new ColumnBuilder(type(), Layout.of(type()), capacity, scratch.pool());
        }

        private static FlatColumn kept(ColumnBuilder builder, Scratch owner) {
            FlatColumn column = builder.column();
            column.retain();
            return owner.hold(column);
        }
    }
}
