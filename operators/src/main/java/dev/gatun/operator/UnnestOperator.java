package dev.gatun.operator;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import dev.gatun.schedule.Progress;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row for the elements of its lists, which go side by side with the shorter ones padded by nulls. Gives
 * the input's columns, an element of each list, and its position from 1; never more than a batch at a time.
 *
 * @param lists the input's columns that hold them
 * @param outer if present, a condition on the output, and a row for which it is never true comes once with nulls
 */
public record UnnestOperator(List<Integer> lists, @Nullable Expression outer) implements Operator {
    @Override
    public Local open(Run run, Scratch lasting) {
        return new Expansion(outer == null ? null : new Evaluator(List.of(outer), lasting), lasting.child());
    }

    private final class Expansion implements Local {
        private final @Nullable Evaluator condition;
        private final Scratch perInput;
        private final List<OpenLists> opened = new ArrayList<>();

        /** The next of the input's selected rows, and the next of its elements. */
        private int nextRow;

        private int nextElement;
        private boolean matched;
        private boolean unfinished;

        Expansion(@Nullable Evaluator condition, Scratch perInput) {
            this.condition = condition;
            this.perInput = perInput;
        }

        @Override
        public Batch apply(Batch input, Scratch scratch) {
            if (!unfinished) {
                perInput.reset();
                opened.clear();
                lists.forEach(list -> opened.add(OpenLists.of(input.column(list), input.selection(), perInput)));
                nextRow = 0;
            }
            long rows = scratch.allocate(4L * Batch.DEFAULT_ROWS).address();
            Buffer positions = scratch.allocate(4L * Batch.DEFAULT_ROWS);
            Buffer real = Bits.filled(Batch.DEFAULT_ROWS, true, scratch);
            int size = fill(input.selection(), rows, positions.address(), real.address());
            unfinished = nextRow < input.selection().count();
            Batch.Loader loader = (column, _, _) -> {
                int list = column - input.width();
                if (list < 0) {
                    return Flatten.takeAny(input.column(column), rows, size, scratch);
                }
                return list < opened.size()
                        ? elements(opened.get(list), rows, positions.address(), size, scratch)
                        : new FlatColumn(
                                PrimitiveType.BIGINT, Layout.I32, size, positions, condition == null ? null : real);
            };
            int width = input.width() + lists.size() + 1;
            if (condition == null) {
                return new Batch(width, Selection.all(size, scratch), loader, scratch);
            }
            Batch candidates = new Batch(width, Selection.of(real, size, scratch), loader, scratch);
            condition.filter(candidates, scratch);
            return new Batch(width, withUnmatched(candidates.selection(), real.address(), scratch), loader, scratch);
        }

        @Override
        public Progress progress() {
            return unfinished ? Progress.HAS_MORE_OUTPUT : Progress.NEEDS_INPUT;
        }

        /** Writes each output row's input row and position. With a condition, a row of nulls follows each row's own. */
        private int fill(Selection input, long rows, long positions, long real) {
            int extra = condition == null ? 0 : 1;
            long numbers = input.rows();
            int size = 0;
            while (size < Batch.DEFAULT_ROWS && nextRow < input.count()) {
                int row = Selection.row(numbers, nextRow);
                int length = longest(row) + extra;
                int count = Math.min(length - nextElement, Batch.DEFAULT_ROWS - size);
                for (int i = 0; i < count; i++) {
                    Raw.putInt(rows + 4L * (size + i), row);
                    Raw.putInt(positions + 4L * (size + i), nextElement + i + 1);
                }
                size += count;
                nextElement += count;
                if (nextElement == length) {
                    nextRow++;
                    nextElement = 0;
                    if (extra > 0) {
                        Bits.put(real, size - 1, 0);
                    }
                }
            }
            return size;
        }

        private int longest(int row) {
            int longest = 0;
            for (int list = 0; list < opened.size(); list++) {
                OpenLists each = opened.get(list);
                longest = Math.max(longest, each.isNull(row) ? 0 : each.length(row));
            }
            return longest;
        }

        private Selection withUnmatched(Selection matches, long real, Scratch scratch) {
            Buffer kept = Bits.filled(matches.size(), false, scratch);
            long matching = matches.bitmap().address();
            for (int row = 0; row < matches.size(); row++) {
                boolean isReal = Bits.get(real, row);
                boolean keep = isReal ? Bits.get(matching, row) : !matched;
                matched = isReal && (matched || keep);
                Bits.set(kept.address(), row, keep);
            }
            return Selection.of(kept, matches.size(), scratch);
        }
    }

    private static Column elements(OpenLists lists, long rows, long positions, int size, Scratch scratch) {
        long elements = scratch.allocate(4L * size).address();
        Buffer found = Bits.filled(size, true, scratch);
        for (int i = 0; i < size; i++) {
            int row = Selection.row(rows, i);
            int position = Selection.row(positions, i);
            if (lists.isNull(row) || position > lists.length(row)) {
                Bits.put(found.address(), i, 0);
            } else {
                Raw.putInt(elements + 4L * i, lists.start(row) + position - 1);
            }
        }
        return OpenLists.pick(lists.child(), elements, Selection.of(found, size, scratch), scratch);
    }
}
