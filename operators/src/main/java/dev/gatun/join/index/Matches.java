package dev.gatun.join.index;

import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * The left rows of a batch that have right rows with their code. Each has a <em>match</em>, a long with the number of
 * those rows in its high half. The low half is the right row if there is one, and else where they start in a list.
 *
 * @param rows {@code count} ascending int row numbers
 * @param matches as many longs
 * @param list int row numbers, or 0 if entry n would be n
 */
public record Matches(long rows, long matches, int count, long list) {
    static final long ONE_ROW = 1L << 32;

    /** Room for the matches of {@code candidates} rows. Loops write each candidate before they know if it counts. */
    static Matches allocate(int candidates, long list, Scratch scratch) {
        return new Matches(
                scratch.allocate(4L * candidates).address(),
                scratch.allocate(8L * candidates).address(),
                0,
                list);
    }

    /** Pairs each of {@code selection} with all of the right side's rows. */
    public static Matches everyRow(Selection selection, int rightRows, Scratch scratch) {
        long matches = scratch.allocate(8L * selection.count()).address();
        for (int i = 0; i < selection.count(); i++) {
            Raw.putLong(matches + 8L * i, ONE_ROW * rightRows);
        }
        return new Matches(selection.rows(), matches, selection.count(), 0);
    }

    Matches withCount(long found) {
        return new Matches(rows, matches, (int) found, list);
    }

    /** Whether no left row has two right rows. */
    public boolean areSingle() {
        return Kernels.max(Long.BYTES, matches, count) < 2 * ONE_ROW;
    }
}
