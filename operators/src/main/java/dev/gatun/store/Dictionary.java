package dev.gatun.store;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.key.StringIndex;
import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.type.Type;

/** The strings that the codes of many chunks stand for. A code in use never changes. Thread-safe. */
final class Dictionary extends RefCounted {
    private static final int MOST_ENTRIES = 1 << 16;
    private static final long MOST_BYTES = 4 << 20;

    /** How many strings there are, and their bytes. */
    record Extent(int entries, long bytes) {
        boolean fits() {
            return entries <= MOST_ENTRIES && bytes <= MOST_BYTES;
        }

        Extent plus(Extent other) {
            return new Extent(entries + other.entries, bytes + other.bytes);
        }
    }

    private final Type type;
    private final MemoryPool pool;
    private StringIndex index;
    private Heap text;
    private long bytes;

    Dictionary(Type type, MemoryPool pool) {
        this.type = type;
        this.pool = pool;
        this.index = new StringIndex(pool);
        this.text = new Heap(pool);
    }

    synchronized Extent extent() {
        return new Extent(index.size(), bytes);
    }

    /** Writes the int code of each of {@code strings}, or -1, and returns the extent of those that have none. */
    synchronized Extent find(StringIndex strings, long codes) {
        int missing = 0;
        long missingBytes = 0;
        for (int number = 0; number < strings.size(); number++) {
            long view = strings.view(number);
            int code = index.find(view, StringIndex.hash(view));
            Raw.putInt(codes + 4L * number, code);
            if (code < 0) {
                missing++;
                missingBytes += Views.length(view);
            }
        }
        return new Extent(missing, missingBytes);
    }

    /** Adds the strings that {@link #find} has just missed, and writes their codes. */
    synchronized void addMissing(StringIndex strings, long codes) {
        for (int number = 0; number < strings.size(); number++) {
            if (Raw.getInt(codes + 4L * number) < 0) {
                Raw.putInt(codes + 4L * number, add(strings.view(number)));
            }
        }
    }

    /** Keeps only the first {@code size} strings, in new memory: running scans may hold the old. */
    synchronized void truncate(int size) {
        if (size == index.size()) {
            return;
        }
        Dictionary copy = new Dictionary(type, pool);
        try {
            for (int code = 0; code < size; code++) {
                copy.add(index.view(code));
            }
        } catch (RuntimeException | Error failure) {
            copy.release();
            throw failure;
        }
        free();
        index = copy.index;
        text = copy.text;
        bytes = copy.bytes;
    }

    /** The strings so far, which the caller must release. */
    synchronized FlatColumn retainEntries() {
        FlatColumn entries = new FlatColumn(type, Layout.VIEW, index.size(), index.views(), null, text);
        entries.retain();
        return entries;
    }

    @Override
    protected synchronized void free() {
        index.close();
        text.release();
    }

    private int add(long view) {
        int code = index.add(view, text);
        bytes += Views.length(view);
        return code;
    }
}
