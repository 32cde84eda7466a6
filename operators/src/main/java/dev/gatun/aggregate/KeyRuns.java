package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows whose keys repeat the row before, as sorted input and a join's output have, so that only the first of
 * each run is hashed. It compares bits, so it may miss a repeat but never invents one.
 */
final class KeyRuns {
    private static final double MOST_USEFUL_SHARE = 0.6;
    private static final int FEWEST_ROWS = 16;
    private static final int LONGEST_REST = 256;

    private final int keyCount;
    private final GroupTable table;
    private int restLeft;
    private int nextRest = 1;

    KeyRuns(int keyCount, GroupTable table) {
        this.keyCount = keyCount;
        this.table = table;
    }

    /** Writes the address of each selected row's group at that row of {@code groups}, or returns false. */
    boolean assign(Batch batch, long groups, Scratch scratch) {
        Selection rows = batch.selection();
        if (rows.count() < FEWEST_ROWS || restLeft-- > 0) {
            return false;
        }
        Selection firsts = firsts(batch, scratch);
        restLeft = firsts == null ? nextRest : 0;
        nextRest = Math.clamp(2L * restLeft, 1, LONGEST_REST);
        if (firsts == null) {
            return false;
        }
        long firstRows = scratch.allocate(4L * firsts.count()).address();
        Kernels.mover(Integer.BYTES).gather(rows.rows(), firsts.rows(), firsts.count(), firstRows);
        table.assign(batch, firstRows, firsts.count(), groups, scratch);
        spread(firsts.bitmap().address(), firstRows, rows.rowsUnlessAll(), rows.count(), groups);
        return true;
    }

    /** Which of the selected rows, counted from 0, start a run; null if most do. */
    private @Nullable Selection firsts(Batch batch, Scratch scratch) {
        int pairs = batch.selection().count() - 1;
        Selection repeats = Selection.all(pairs, scratch);
        for (int key = 0; key < keyCount; key++) {
            Column column = batch.column(key);
            if (!(column instanceof ConstantColumn)) {
                FlatColumn stored = column instanceof DictionaryColumn encoded
                        ? encoded.codes()
                        : column instanceof FlatColumn flat ? flat : batch.flat(key);
                repeats = keepRepeats(Flatten.compact(stored, batch.selection(), scratch), repeats, scratch);
            }
            if (pairs - repeats.count() > MOST_USEFUL_SHARE * pairs) {
                return null;
            }
        }
        Buffer repeated = Bits.filled(pairs + 1, false, scratch);
        Bits.copy(repeats.bitmap().address(), 0, repeated.address(), 1, pairs);
        return Selection.all(pairs + 1, scratch).andNot(repeated, scratch);
    }

    /** Those n of {@code among} for which value n equals value n + 1, and neither is null. */
    private static Selection keepRepeats(FlatColumn values, Selection among, Scratch scratch) {
        int pairs = among.size();
        FlatColumn these = values.slice(0, pairs, scratch);
        FlatColumn next = values.slice(1, pairs, scratch);
        Selection valid = among.and(these.validity(), scratch).and(next.validity(), scratch);
        int width = values.layout().width();
        if (width == 0) {
            return valid.andNot(Bits.andNot(these.data(), next.data(), pairs, scratch), scratch)
                    .andNot(Bits.andNot(next.data(), these.data(), pairs, scratch), scratch);
        }
        // A 16-byte value is two longs.
        int parts = Math.ceilDiv(width, Long.BYTES);
        Buffer equal = scratch.allocate(Bits.bytes((long) parts * pairs));
        Kernels.equal(width / parts, these.address(), next.address(), parts * pairs, equal.address());
        for (long word = 0; parts == 2 && word < Bits.words(2L * pairs); word++) {
            long bits = Raw.getLong(equal.address() + 8 * word);
            Raw.putInt(equal.address() + 4 * word, (int) Long.compress(bits & bits >>> 1, 0x5555_5555_5555_5555L));
        }
        return valid.and(equal, scratch);
    }

    private static void spread(long firstBits, long firstRows, long rows, int count, long groups) {
        long run = -1;
        for (int i = 0; i < count; i++) {
            run += Bits.bit(firstBits, i);
            long group = Raw.getLong(groups + 8L * Raw.getInt(firstRows + 4 * run));
            Raw.putLong(groups + 8L * Selection.rowOrIndex(rows, i), group);
        }
    }
}
