package dev.gatun.row;

import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Fixed-width rows that start with a packed key, in pages by the top bits of their hash. A partition holds every row
 * of its keys and is small enough to be finished, or one day spilled, by itself. Rows never move.
 */
public final class PartitionedRows extends RefCounted {
    public static final int PARTITIONS = 256;

    private static final int FIRST_PAGE_ROWS = 4;
    private static final int LARGEST_PAGE_BYTES = 32 << 10;

    /** {@code rows} rows, one after another. */
    public record Page(long address, int rows) {}

    private final KeyLayout keys;
    private final int rowBytes;
    private final Heap pageMemory;
    private final Heap strings;
    private final Map<Integer, List<Page>> pages = new HashMap<>();
    /** For each partition, where its next row goes and where its last page ends. */
    private final long[] cursors = new long[2 * PARTITIONS];

    private long size;

    public PartitionedRows(KeyLayout keys, int rowBytes, MemoryPool pool) {
        this.keys = keys;
        this.rowBytes = rowBytes;
        this.pageMemory = new Heap(pool);
        this.strings = new Heap(pool);
    }

    /** Adds a row with a copy of the packed {@code key} and zeros after it, and returns its address. */
    public long add(long key) {
        int cursor = 2 * (int) (Raw.getLong(key) >>> 56);
        if (cursors[cursor] == cursors[cursor + 1]) {
            addPage(cursor / 2);
        }
        long row = cursors[cursor];
        cursors[cursor] = row + rowBytes;
        size++;
        keys.store(key, row, strings);
        return row;
    }

    /** The pages of a partition, each with the number of rows in use. */
    public List<Page> pages(int partition) {
        List<Page> filled = new ArrayList<>(pages.getOrDefault(partition, List.of()));
        if (!filled.isEmpty()) {
            long last = filled.removeLast().address();
            filled.add(new Page(last, (int) ((cursors[2 * partition] - last) / rowBytes)));
        }
        return filled;
    }

    public long size() {
        return size;
    }

    public int rowBytes() {
        return rowBytes;
    }

    @Override
    protected void free() {
        pageMemory.release();
        strings.release();
    }

    private void addPage(int partition) {
        List<Page> list = pages.computeIfAbsent(partition, _ -> new ArrayList<>());
        int doubled = list.isEmpty() ? FIRST_PAGE_ROWS : 2 * list.getLast().rows();
        int rows = Math.min(doubled, Math.max(1, LARGEST_PAGE_BYTES / rowBytes));
        long bytes = (long) rows * rowBytes;
        // Whole cache lines, so that a row straddles as few as it can.
        long address = pageMemory.allocate((bytes + 63) & -64);
        Raw.fill(address, bytes, (byte) 0);
        list.add(new Page(address, rows));
        cursors[2 * partition] = address;
        cursors[2 * partition + 1] = address + bytes;
    }
}
