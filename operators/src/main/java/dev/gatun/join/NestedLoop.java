package dev.gatun.join;

import dev.gatun.column.Selection;
import dev.gatun.join.index.Marks;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** Pairs a whole left batch with one right row at a time, whose values are then constants that SIMD compares with. */
final class NestedLoop implements Pairs.Cursor {
    private final Selection leftRows;
    private final int rightRows;
    private final @Nullable Buffer settledLeft;
    private final @Nullable Marks settledRight;
    private int next;

    /** Rows that are settled need no more pairs. */
    NestedLoop(Selection leftRows, int rightRows, @Nullable Buffer settledLeft, @Nullable Marks settledRight) {
        this.leftRows = leftRows;
        this.rightRows = rightRows;
        this.settledLeft = settledLeft;
        this.settledRight = settledRight;
    }

    @Override
    public boolean isDone() {
        return next == rightRows;
    }

    @Override
    public @Nullable Pairs next(Scratch scratch) {
        while (settledRight != null && next < rightRows && settledRight.isMarked(next)) {
            next++;
        }
        Selection rows = settledLeft == null ? leftRows : leftRows.andNot(settledLeft, scratch);
        return next == rightRows || rows.isEmpty() ? null : new Pairs(rows, 0, null, next++);
    }
}
