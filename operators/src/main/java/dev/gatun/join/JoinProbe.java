package dev.gatun.join;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.join.index.JoinTable;
import dev.gatun.join.index.Marks;
import dev.gatun.join.index.Matches;
import dev.gatun.join.index.OrderedIndex;
import dev.gatun.join.index.Weights;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.schedule.Progress;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task's probing of a join. For each left batch it gives the matching pairs, a batch at a time, and then what the
 * join's kind makes of the left rows themselves.
 */
final class JoinProbe implements Operator.Local {
    /** With fewer left rows, a batch for each right row would be mostly overhead. */
    private static final int NESTED_LOOP_ROWS = 256;

    private final Join join;
    private final JoinKind kind;
    private final JoinTable table;
    private final int batchRows;
    private final boolean givesPairs;

    /** Whether all that counts of a left row is whether it has a match. */
    private final boolean existence;

    private final boolean nullMakesUnknown;
    private final @Nullable Evaluator conditions;
    private final List<FlatColumn> nulls = new ArrayList<>();
    private final Scratch perInput;
    private Pairs.@Nullable Cursor cursor;
    private @Nullable Buffer matched;
    private boolean busy;

    JoinProbe(Join join, JoinTable table, int batchRows, Scratch lasting) {
        this.join = join;
        this.kind = join.kind;
        this.table = table;
        this.batchRows = batchRows;
        this.givesPairs = kind.givesLeftColumns() && kind.givesRightColumns();
        this.existence = !kind.givesRightColumns();
        this.nullMakesUnknown = join.isNullAware() && table.hasNullKey(0);
        List<Expression> tests = join.pairTests(table.isExact());
        this.conditions = tests.isEmpty() ? null : new Evaluator(tests, lasting);
        this.perInput = lasting.child();
        if (givesPairs && kind.keepsUnmatchedLeft()) {
            join.rightTypes.forEach(type -> nulls.add(Flatten.nulls(type, 1, lasting)));
        }
    }

    @Override
    public Progress progress() {
        return busy ? Progress.HAS_MORE_OUTPUT : Progress.NEEDS_INPUT;
    }

    @Override
    public Batch apply(Batch input, Scratch scratch) {
        Pairs pairs = busy ? nextPairs(scratch) : begin(input, scratch);
        if (pairs != null) {
            Batch batch = test(input, pairs, scratch);
            busy = hasMorePairs() || (givesPairs && matched != null);
            if (givesPairs) {
                return batch.columns(join.leftTypes.size() + join.rightTypes.size());
            }
            if (busy) {
                return nothing(scratch);
            }
        }
        busy = false;
        return matched == null ? nothing(scratch) : leftRows(input, matched, scratch);
    }

    /** Sets up for a new left batch, and returns its first pairs. */
    private @Nullable Pairs begin(Batch input, Scratch scratch) {
        perInput.reset();
        cursor = null;
        matched = existence || kind.keepsUnmatchedLeft() ? Bits.filled(input.size(), false, perInput) : null;
        if (table.size() == 0) {
            return null;
        }
        Selection rows = input.selection();
        OrderedIndex ordered = table.ordered();
        boolean keyless = join.leftKeys.isEmpty() && ordered == null;
        OrderedIndex.Candidates candidates = ordered == null ? null : ordered.find(input, join.leftKeys, perInput);
        Matches found =
                candidates != null ? candidates.ranges() : keyless ? null : table.find(input, join.leftKeys, perInput);
        if (found != null && found.count() < rows.count()) {
            rows = Selection.ofRows(found.rows(), found.count(), input.size(), perInput);
        }
        if (rows.isEmpty()) {
            return null;
        }
        if (existence && conditions == null) {
            matched = rows.bitmap();
            return null;
        }
        if (!kind.keepsUnmatchedLeft()) {
            input.narrow(rows);
        }
        Buffer settledLeft = existence ? matched : null;
        long settledAddress = settledLeft == null ? 0 : settledLeft.address();
        Marks settledRight = kind.givesLeftColumns() ? null : table.marks();
        Weights weights = ordered == null ? null : ordered.weights();
        if (candidates != null && weights != null) {
            cursor = new RangeWalk(candidates, weights, batchRows, settledAddress, settledRight);
        } else if (found != null && found.areSingle()) {
            return Pairs.ofSingle(found, rows, scratch);
        } else if (keyless && (table.size() == 1 || rows.count() >= NESTED_LOOP_ROWS)) {
            cursor = new NestedLoop(rows, table.size(), settledLeft, settledRight);
        } else {
            cursor = new Expansion(
                    found != null ? found : Matches.everyRow(rows, table.size(), perInput),
                    batchRows,
                    settledAddress,
                    settledRight,
                    perInput);
        }
        return nextPairs(scratch);
    }

    private @Nullable Pairs nextPairs(Scratch scratch) {
        return cursor == null ? null : cursor.next(scratch);
    }

    private boolean hasMorePairs() {
        return cursor != null && !cursor.isDone();
    }

    /** The pairs that pass the conditions, with their rows marked as matched. */
    private Batch test(Batch input, Pairs pairs, Scratch scratch) {
        Batch batch = new Batch(join.pairWidth(), pairs.rows(), loader(input, pairs), scratch);
        if (conditions != null) {
            conditions.filter(batch, scratch);
        }
        Selection kept = batch.selection();
        if (kept.isEmpty()) {
            return batch;
        }
        if (matched != null && pairs.markLeft(kept, matched.address()) && kind == JoinKind.SINGLE) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, "a subquery that is used as a value gave more than one row");
        }
        if (join.marksRight()) {
            pairs.markRight(kept, table.marks());
        }
        return batch;
    }

    private Batch.Loader loader(Batch input, Pairs pairs) {
        // Rows that later steps drop need not be decoded, unless the input has yet more to give.
        boolean narrows = pairs.left() == 0 && matched == null && cursor == null;
        return new Batch.Loader() {
            @Override
            public Column load(int column, Selection rows, Scratch scratch) {
                int left = join.leftColumn(column);
                if (left < 0) {
                    return pairs.rightColumn(table.column(column - join.leftTypes.size()), rows, scratch);
                }
                if (narrows) {
                    input.narrow(rows);
                }
                return pairs.leftColumn(input, left, scratch);
            }

            @Override
            public FlatColumn flatten(int column, Column loaded, Selection rows, Scratch scratch) {
                int left = join.leftColumn(column);
                return left >= 0 && pairs.left() == 0 && !narrows
                        ? input.flat(left)
                        : Flatten.toLane(loaded, rows, scratch);
            }
        };
    }

    private Batch leftRows(Batch input, Buffer hasMatch, Scratch scratch) {
        int width = join.leftTypes.size();
        Buffer known = known(input, hasMatch);
        if (kind == JoinKind.MARK) {
            FlatColumn mark = new FlatColumn(PrimitiveType.BOOLEAN, Layout.BIT, input.size(), hasMatch, known);
            return input.columns(width).with(1, _ -> mark);
        }
        Selection rows = input.selection();
        input.narrow(
                kind == JoinKind.SEMI
                        ? rows.and(hasMatch, scratch)
                        : rows.andNot(hasMatch, scratch).and(known, scratch));
        Batch left = input.columns(width);
        return existence ? left : left.with(nulls.size(), column -> new ConstantColumn(nulls.get(column), left.size()));
    }

    /** The rows for which it is known whether they have a match, or null for all. */
    private @Nullable Buffer known(Batch input, Buffer hasMatch) {
        if (!join.isNullAware() || table.size() == 0) {
            return null;
        }
        if (nullMakesUnknown) {
            return hasMatch;
        }
        Column key = input.column(join.leftKeys.getFirst());
        return (key instanceof FlatColumn flat ? flat : input.flat(join.leftKeys.getFirst())).validity();
    }

    private static Batch nothing(Scratch scratch) {
        return Batch.of(List.of(), Selection.all(0, scratch), scratch);
    }
}
