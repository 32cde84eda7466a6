package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An array from the keys' {@linkplain DirectKey numbers} to their group's row, in front of the hash table. While the
 * keys' ranges are small, each group is hashed once and its other rows cost one load.
 */
final class DirectIndex implements AutoCloseable {
    private static final long MOST_ENTRIES = 1 << 21;
    /** A row that is found here saves about as much time as clearing this many entries takes. */
    private static final long ENTRIES_PER_ROW = 16;
    /** Marks an entry whose first row is on its way to the hash table. */
    private static final long PENDING = 1;

    private final List<DirectKey> keys;
    private final GroupTable table;
    private final Scratch memory;
    private final long mostEntries;
    private long entries;
    private long affordableEntries = 1 << 12;
    private boolean givenUp;

    DirectIndex(int keyCount, GroupTable table, Run run) {
        this.keys = IntStream.range(0, keyCount).mapToObj(DirectKey::new).toList();
        this.table = table;
        this.memory = new Scratch(run.memory());
        this.mostEntries = Math.clamp(run.memory().limit() / (128L * run.threads()), 1, MOST_ENTRIES);
    }

    /** Writes the address of each selected row's group at that row of {@code groups}, or returns false. */
    boolean assign(Batch batch, long groups, Scratch scratch) {
        if (givenUp) {
            return false;
        }
        Selection selection = batch.selection();
        affordableEntries += ENTRIES_PER_ROW * selection.count();
        Buffer positions = scratch.allocate(4L * batch.size());
        if (!(entries != 0 && locate(batch, positions, scratch))
                && !(refit(batch, scratch) && locate(batch, positions, scratch))) {
            return false;
        }
        if (!lookUp(positions.address(), selection.rowsUnlessAll(), selection.count(), groups)) {
            addMissing(batch, positions.address(), groups, scratch);
        }
        return true;
    }

    @Override
    public void close() {
        memory.close();
    }

    private boolean locate(Batch batch, Buffer positions, Scratch scratch) {
        positions.fill(0);
        int stride = 1;
        for (DirectKey key : keys) {
            if (!key.addTo(positions.address(), stride, batch, scratch)) {
                return false;
            }
            stride *= (int) key.size();
        }
        return true;
    }

    private boolean refit(Batch batch, Scratch scratch) {
        memory.reset();
        entries = 0;
        long size = 1;
        for (DirectKey key : keys) {
            if (!key.fit(batch, mostEntries / size, scratch)) {
                givenUp = true;
                return false;
            }
            size *= key.size();
        }
        if (size > affordableEntries) {
            return false;
        }
        affordableEntries -= size;
        entries = memory.allocate(8 * size).fill(0).address();
        return true;
    }

    /** Returns whether every row had a group. */
    private boolean lookUp(long positions, long rows, int count, long groups) {
        long array = entries;
        long missing = 0;
        for (int i = 0; i < count; i++) {
            long row = Selection.rowOrIndex(rows, i);
            long group = Raw.getLong(array + 8L * Raw.getInt(positions + 4 * row));
            missing |= group - 1;
            Raw.putLong(groups + 8 * row, group);
        }
        return missing >= 0;
    }

    private void addMissing(Batch batch, long positions, long groups, Scratch scratch) {
        int count = batch.selection().count();
        long missing = scratch.allocate(4L * count).address();
        long firsts = scratch.allocate(4L * count).address();
        int missingCount = listMissing(batch.selection().rows(), count, groups, missing);
        int firstCount = listFirsts(positions, missing, missingCount, firsts);
        table.assign(batch, firsts, firstCount, groups, scratch);
        enter(positions, firsts, firstCount, groups);
        lookUp(positions, missing, missingCount, groups);
    }

    private static int listMissing(long rows, int count, long groups, long to) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            Raw.putInt(to + 4L * found, row);
            found += (int) ((Raw.getLong(groups + 8L * row) - 1) >>> 63);
        }
        return found;
    }

    private int listFirsts(long positions, long missing, int count, long to) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(missing, i);
            long entry = entry(positions, row);
            Raw.putInt(to + 4L * found, row);
            found += (int) (PENDING - Raw.getLong(entry));
            Raw.putLong(entry, PENDING);
        }
        return found;
    }

    private void enter(long positions, long firsts, int count, long groups) {
        for (int i = 0; i < count; i++) {
            int row = Selection.row(firsts, i);
            Raw.putLong(entry(positions, row), Raw.getLong(groups + 8L * row));
        }
    }

    private long entry(long positions, int row) {
        return entries + 8L * Raw.getInt(positions + 4L * row);
    }
}
