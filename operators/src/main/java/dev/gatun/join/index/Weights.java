package dev.gatun.join.index;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.search.KeySearch;
import dev.gatun.search.SortedKeys;
import java.util.List;

/**
 * A second bound of a range join, as a weight for each position of the sorted right rows: it passes a left row if its
 * weight reaches that row's threshold. A tree of the greatest weights finds the next such position in logarithmic time.
 */
public final class Weights {
    private final JoinBound bound;
    private final SortedKeys values;
    private final long leaves;
    private final long tree;

    Weights(JoinBound bound, FlatColumn column, Selection rows, SortedKeys positions, Run run, Scratch memory) {
        this.bound = bound;
        this.leaves = 2 * Long.highestOneBit(positions.size() | 1);
        this.tree = memory.allocate(8 * leaves).fill(0).address();
        try (Scratch passing = new Scratch(memory.pool())) {
            this.values = SortedKeys.of(List.of(column), rows.and(column.validity(), passing), run, memory);
            long byRow = passing.allocate(4L * column.size()).address();
            for (int rank = 0; rank < values.size(); rank++) {
                Raw.putInt(
                        byRow + 4L * Selection.row(values.order(), rank),
                        bound.keepsLeast() ? values.size() - 1 - rank : rank);
            }
            int nullWeight = bound.nullRightPasses() ? Integer.MAX_VALUE : 0;
            for (int position = 0; position < positions.size(); position++) {
                int row = Selection.row(positions.order(), position);
                Raw.putInt(
                        tree + 4 * (leaves + position), column.isNull(row) ? nullWeight : Raw.getInt(byRow + 4L * row));
            }
        }
        for (long node = leaves - 1; node > 0; node--) {
            Raw.putInt(tree + 4 * node, Math.max(weight(2 * node), weight(2 * node + 1)));
        }
    }

    /** The first position from {@code start} whose weight reaches {@code threshold}, or at least {@code end}. */
    public int next(int start, int end, int threshold) {
        if (start >= end) {
            return end;
        }
        long node = leaves + start;
        for (int height = 0; weight(node) < threshold; ) {
            // On to the largest subtree that starts where this one ends.
            int climbed = Long.numberOfTrailingZeros(node + 1);
            node = (node + 1) >>> climbed;
            height += climbed;
            if (node == 1 || (node << height) - leaves >= end) {
                return end;
            }
        }
        while (node < leaves) {
            node = weight(2 * node) >= threshold ? 2 * node : 2 * node + 1;
        }
        return (int) (node - leaves);
    }

    /** Has {@link #next} pass over a position from now on. A racing thread can only leave a node too great. */
    public void drop(int position) {
        long node = leaves + position;
        Raw.putInt(tree + 4 * node, -1);
        for (node /= 2; node > 0; node /= 2) {
            int greatest = Math.max(weight(2 * node), weight(2 * node + 1));
            if (greatest == weight(node)) {
                return;
            }
            Raw.putInt(tree + 4 * node, greatest);
        }
    }

    /** The address of an int for each selected row. */
    long thresholds(FlatColumn left, Selection rows, Scratch scratch) {
        KeySearch search = values.search(rows, scratch);
        search.narrow(bound.comparison(), left, bound.onNullLeft());
        long thresholds = scratch.allocate(4L * rows.count()).address();
        for (int i = 0; i < rows.count(); i++) {
            Raw.putInt(thresholds + 4L * i, values.size() - (search.end(i) - search.start(i)));
        }
        return thresholds;
    }

    private int weight(long node) {
        return Raw.getInt(tree + 4 * node);
    }
}
