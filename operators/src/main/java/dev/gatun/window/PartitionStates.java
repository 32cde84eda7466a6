package dev.gatun.window;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.key.Normal;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.KeyLayout;
import dev.gatun.row.RowIndex;
import dev.gatun.sort.SortSink;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task's state for each partition, found by hash, for as long as they all stay near the cache. A single key that is
 * an integer or a dictionary's code is first looked up by its low bits, which spares most rows the hash.
 */
final class PartitionStates implements AutoCloseable {
    private static final int MOST_PARTITIONS = 1 << 16;
    private static final long MOST_BYTES = 16 << 20;
    private static final int RECENT_SLOTS = 1 << 13;

    private final List<Integer> columns;
    private final KeyLayout keys;
    private final long stateBytes;
    private final long mostBytes;
    private final RowIndex index;
    /** Each is a packed key and then a state. */
    private final Heap partitions;

    private final Heap strings;
    private final Scratch recentMemory;

    /** Slots of a key and the address of its state, which is 0 in an empty one. */
    private long recent;

    /** Whose codes those keys are, if any. */
    private @Nullable FlatColumn dictionary;

    PartitionStates(List<Integer> columns, List<Type> types, long stateBytes, Run run) {
        this.columns = columns;
        this.keys = new KeyLayout(types);
        this.stateBytes = stateBytes;
        this.mostBytes = Math.min(MOST_BYTES, SortSink.workingBytes(run));
        this.index = new RowIndex(keys, run.memory());
        this.partitions = new Heap(run.memory());
        this.strings = new Heap(run.memory());
        this.recentMemory = new Scratch(run.memory());
    }

    /**
     * Writes at each selected row the address of its partition's state, whose first word is 0 when it is new. Returns
     * false, perhaps halfway, once there are too many.
     */
    boolean find(Batch batch, long states, Scratch scratch) {
        FlatColumn codes = codes(batch, scratch);
        Selection missed = codes == null ? batch.selection() : findRecent(codes, batch.selection(), states, scratch);
        if (missed.isEmpty()) {
            return true;
        }
        long rows = missed.rows();
        Batch.Loader keyColumns = (key, _, _) -> batch.column(columns.get(key));
        long packed = keys.pack(new Batch(columns.size(), missed, keyColumns, scratch), rows, missed.count(), scratch);
        index.reserve(missed.count());
        for (int i = 0; i < missed.count(); i++) {
            long key = packed + (long) keys.bytes() * i;
            long found = index.find(key);
            if (found < 0 && (index.size() >= MOST_PARTITIONS || partitions.bytes() + strings.bytes() > mostBytes)) {
                return false;
            }
            Raw.putLong(states + 8L * Selection.row(rows, i), (found < 0 ? add(key, found) : found) + keys.bytes());
        }
        if (codes != null) {
            remember(codes, missed.and(codes.validity(), scratch), states);
        }
        return true;
    }

    @Override
    public void close() {
        index.close();
        partitions.release();
        strings.release();
        recentMemory.close();
    }

    /** The key as integers in lane form, if it can be had so. */
    @SuppressWarnings("ReferenceEquality") // Codes hold within one dictionary object.
    private @Nullable FlatColumn codes(Batch batch, Scratch scratch) {
        if (columns.size() != 1) {
            return null;
        }
        Column key = batch.column(columns.getFirst());
        DictionaryColumn coded = key instanceof DictionaryColumn encoded
                        && !Layout.of(key.type()).fitsLong()
                ? encoded
                : null;
        if (coded == null && !Layout.of(key.type()).fitsLong()) {
            return null;
        }
        FlatColumn entries = coded == null ? null : coded.dictionary();
        if (recent == 0 || entries != dictionary) {
            recentMemory.reset();
            recent = recentMemory.allocate(16L * RECENT_SLOTS).fill(0).address();
            dictionary = entries;
        }
        return coded == null
                ? batch.flat(columns.getFirst())
                : Flatten.toLane(coded.codes(), batch.selection(), scratch);
    }

    /** Returns the rows that it did not find. */
    private Selection findRecent(FlatColumn codes, Selection selection, long states, Scratch scratch) {
        long missed = scratch.allocate(4L * selection.count()).address();
        long rows = selection.rowsUnlessAll();
        Layout layout = codes.layout();
        long values = codes.address();
        int count = 0;
        for (int i = 0; i < selection.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            long code = Normal.read(layout, values, row);
            long state = Raw.getLong(slot(code) + 8);
            Raw.putLong(states + 8L * row, state);
            if (Raw.getLong(slot(code)) != code || state == 0 || codes.isNull(row)) {
                Raw.putInt(missed + 4L * count++, row);
            }
        }
        return Selection.ofRows(missed, count, selection.size(), scratch);
    }

    private void remember(FlatColumn codes, Selection found, long states) {
        long rows = found.rows();
        for (int i = 0; i < found.count(); i++) {
            int row = Selection.row(rows, i);
            long code = Normal.read(codes.layout(), codes.address(), row);
            Raw.putLong(slot(code), code);
            Raw.putLong(slot(code) + 8, Raw.getLong(states + 8L * row));
        }
    }

    private long slot(long code) {
        return recent + 16 * (code & (RECENT_SLOTS - 1));
    }

    private long add(long key, long absent) {
        long partition = partitions.allocate(keys.bytes() + stateBytes);
        keys.store(key, partition, strings);
        Raw.putLong(partition + keys.bytes(), 0);
        index.put(absent, partition);
        return partition;
    }
}
