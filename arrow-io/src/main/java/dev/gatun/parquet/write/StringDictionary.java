package dev.gatun.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Views;
import dev.gatun.key.StringIndex;
import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** Numbers the different strings of a chunk. Rows that come as codes cost one look-up for each entry that they use. */
final class StringDictionary implements AutoCloseable {
    /** Clearing a table for a source's entries is about so many times cheaper than hashing as many rows. */
    private static final int ENTRIES_PER_ROW = 16;

    private static final int UNKNOWN = -1;

    private final MemoryPool pool;
    /** For each entry of {@link #source}, its int code here. */
    private final Bytes translation;

    private final Bytes work;
    private @Nullable FlatColumn source;
    private @Nullable StringIndex index;
    private @Nullable Heap text;
    private long bytes;

    StringDictionary(MemoryPool pool) {
        this.pool = pool;
        this.translation = new Bytes(pool);
        this.work = new Bytes(pool);
    }

    /** The address of the views of some rows of a column that is flat, or a dictionary with int codes. */
    static long views(Column values, int start, int count, Scratch scratch) {
        return values instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries)
                ? Flatten.take(entries, codes.address(start), count, scratch).address()
                : ((FlatColumn) values).address(start);
    }

    int size() {
        return requireNonNull(index).size();
    }

    /** The lengths of all entries together. */
    long bytes() {
        return bytes;
    }

    /** The address of the entries' views, in the order of their codes. */
    long views() {
        return requireNonNull(index).view(0);
    }

    /** Writes int codes, and returns how many. It stops at a new string if it is full, or has {@code limit} bytes. */
    int encode(Column values, int start, int count, long to, long limit, Scratch scratch) {
        if (index == null) {
            index = new StringIndex(pool);
            text = new Heap(pool);
        }
        if (values instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries) && adopt(entries, count)) {
            return translate(codes.address(start), count, entries.address(), to, limit);
        }
        long views = views(values, start, count, scratch);
        for (int i = 0; i < count; i++) {
            int code = code(views + 16L * i, limit);
            if (code == UNKNOWN) {
                return i;
            }
            Raw.putInt(to + 4L * i, code);
        }
        return count;
    }

    /** Of the entries at {@code count} int codes, each of which is compared only once. */
    Bounds bounds(long codes, int count, Order order) {
        int size = size();
        long distinct = work.reserve(5L * size);
        long seen = distinct + 4L * size;
        Raw.fill(seen, size, (byte) 0);
        for (int i = 0; i < count; i++) {
            Raw.putByte(seen + Raw.getInt(codes + 4L * i), (byte) 1);
        }
        int found = 0;
        for (int code = 0; code < size; code++) {
            Raw.putInt(distinct + 4L * found, code);
            found += Raw.getByte(seen + code);
        }
        return Bounds.ofViews(views(), distinct, found, order);
    }

    @SuppressWarnings("ReferenceEquality") // Codes mean the same only with the same dictionary object.
    private boolean adopt(FlatColumn entries, int rows) {
        if (entries != source && entries.size() / ENTRIES_PER_ROW <= rows) {
            Raw.fill(translation.reserve(4L * entries.size()), 4L * entries.size(), (byte) UNKNOWN);
            source = entries;
        }
        return entries == source;
    }

    private int translate(long codes, int count, long entries, long to, long limit) {
        long table = translation.address();
        for (int i = 0; i < count; i++) {
            long entry = Raw.getInt(codes + 4L * i);
            int code = Raw.getInt(table + 4 * entry);
            if (code == UNKNOWN) {
                code = code(entries + 16 * entry, limit);
                if (code == UNKNOWN) {
                    return i;
                }
                Raw.putInt(table + 4 * entry, code);
            }
            Raw.putInt(to + 4L * i, code);
        }
        return count;
    }

    private int code(long view, long limit) {
        StringIndex strings = requireNonNull(index);
        int code = strings.find(view, StringIndex.hash(view));
        if (code >= 0) {
            return code;
        }
        if (bytes >= limit || (strings.size() >= PageValues.MOST_ENTRIES && limit != Long.MAX_VALUE)) {
            return UNKNOWN;
        }
        bytes += Views.length(view);
        return strings.add(view, text);
    }

    @Override
    public void close() {
        if (index != null) {
            index.close();
            requireNonNull(text).release();
        }
        index = null;
        translation.close();
        work.close();
    }
}
