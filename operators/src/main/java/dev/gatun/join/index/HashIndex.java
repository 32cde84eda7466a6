package dev.gatun.join.index;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.key.Hashing;
import dev.gatun.key.IntegerKeys;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * A table with linear probing for each partition, at most half full. A slot is a code and its match. A batch is
 * probed in rounds, one slot a row and with no branch, so that cache misses overlap and nothing is mispredicted.
 */
final class HashIndex extends PartitionedIndex {
    private static final int SLOT_BYTES = 16;

    /** While the table is this small, it is kept sparser. */
    private static final long CACHED_SLOTS = 1 << 13;

    private final Scratch memory;

    /** For each partition, the address of its slots and the mask of a slot's number. */
    private final long tables;

    HashIndex(BuildRows build, Scratch building, Scratch memory) {
        super(build, building, memory);
        this.memory = memory;
        this.tables = memory.allocate(16L * partitions).address();
    }

    @Override
    public String method() {
        return "a hash table";
    }

    @Override
    int partition(long code) {
        return partitionOfHash(Hashing.ofInteger(code), partitions);
    }

    @Override
    int claim(int partition, int first, long codes, int count) {
        long capacity = Long.highestOneBit(2 * Math.max(2L * count + 1, Math.min(8L * count, CACHED_SLOTS)) - 1);
        Buffer buffer;
        synchronized (memory) {
            buffer = memory.allocate(SLOT_BYTES * capacity);
        }
        long slots = buffer.fill(0).address();
        Raw.putLong(tables + 16L * partition, slots);
        Raw.putLong(tables + 16L * partition + 8, capacity - 1);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            long code = Raw.getLong(codes + 8L * i);
            long number = Hashing.ofInteger(code);
            long slot;
            do {
                slot = slots + SLOT_BYTES * (number++ & (capacity - 1));
            } while (Raw.getLong(slot + 8) != 0 && Raw.getLong(slot) != code);
            distinct += 1 - Raw.getInt(slot + 8);
            Raw.putLong(slot, code);
            Raw.putLong(slot + 8, 1);
            Raw.putLong(codes + 8L * i, slot + 8);
        }
        return distinct;
    }

    @Override
    public Matches find(FlatColumn codes, Selection rows, Scratch scratch) {
        Matches found = Matches.allocate(rows.count(), list, scratch);
        long byRow = scratch.allocate(8L * rows.size()).address();
        boolean wide = IntegerKeys.isWide(codes);
        int undecided = probe(wide, codes.address(), rows.rows(), rows.count(), 0, byRow, found.rows());
        for (int step = 1; undecided > 0; step++) {
            undecided = probe(wide, codes.address(), found.rows(), undecided, step, byRow, found.rows());
        }
        return found.withCount(keepFound(rows.rows(), rows.count(), byRow, found.rows(), found.matches()));
    }

    /** Looks {@code step} slots past each row's first. Lists the rows that met another code, and counts them. */
    private int probe(boolean wide, long codes, long rows, int count, int step, long byRow, long again) {
        long directory = tables;
        int partitionCount = partitions;
        long undecided = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            long code = IntegerKeys.get(wide, codes, row);
            long hash = Hashing.ofInteger(code);
            long table = directory + 16L * partitionOfHash(hash, partitionCount);
            long slot = Raw.getLong(table) + SLOT_BYTES * ((hash + step) & Raw.getLong(table + 8));
            long difference = Raw.getLong(slot) ^ code;
            long differs = (difference | -difference) >> 63;
            long match = Raw.getLong(slot + 8);
            Raw.putLong(byRow + 8L * row, match & ~differs);
            Raw.putInt(again + 4 * undecided, row);
            undecided += (-match & differs) >>> 63;
        }
        return (int) undecided;
    }

    private static long keepFound(long rows, int count, long byRow, long outRows, long outMatches) {
        long found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            long match = Raw.getLong(byRow + 8L * row);
            Raw.putInt(outRows + 4 * found, row);
            Raw.putLong(outMatches + 8 * found, match);
            found += -match >>> 63;
        }
        return found;
    }

    private static int partitionOfHash(long hash, int partitions) {
        return (int) (hash >>> 48) & (partitions - 1);
    }
}
