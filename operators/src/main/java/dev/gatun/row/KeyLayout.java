package dev.gatun.row;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Hashing;
import dev.gatun.key.Normal;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;
import java.util.List;

/**
 * How key columns are packed into words, so that hashing and comparing know no types. Word 0, the <em>header</em>,
 * has the hash in its upper 48 bits and the first 16 keys' null flags in the rest. Views follow, then the other
 * values from wide to narrow, then any more null flags. Floats are {@linkplain Normal normalised}; a null is zero.
 */
public final class KeyLayout {
    private static final int FLAGS_IN_HEADER = 16;

    private final List<Type> types;
    private final int[] offsets;
    private final int viewsEnd;
    private final int extraFlags;
    private final int bytes;

    public KeyLayout(List<Type> types) {
        this.types = List.copyOf(types);
        this.offsets = new int[types.size()];
        this.viewsEnd = place(Long.BYTES, Views.BYTES, Lane.VIEW);
        int wideEnd = place(place(viewsEnd, 16, Lane.INT128), 8, Lane.LONG, Lane.FLOAT, Lane.DOUBLE);
        this.extraFlags = place(wideEnd, 4, Lane.INT, Lane.BIT);
        this.bytes = (extraFlags + Math.ceilDiv(Math.max(0, types.size() - FLAGS_IN_HEADER), 8) + 7) & -8;
    }

    /** The size of a packed key: a multiple of 8. */
    public int bytes() {
        return bytes;
    }

    /** Packs the first columns of {@code batch}, which are the keys, for {@code count} int row numbers. */
    public long pack(Batch batch, long rows, int count, Scratch scratch) {
        long keys = scratch.allocate((long) bytes * count).fill(0).address();
        for (int key = 0; key < types.size(); key++) {
            FlatColumn column = Normal.ofWide(batch.flat(key), batch.selection(), scratch);
            packValues(column, rows, count, keys + offsets[key]);
            if (column.validity() != null) {
                packNulls(key, column.validity().address(), rows, count, keys);
            }
        }
        addHashes(keys, count, scratch.allocate(8L * count).address());
        return keys;
    }

    public boolean equal(long left, long right) {
        return Raw.getLong(left) == Raw.getLong(right) && equalAfterHeader(left, right);
    }

    /** Compares two packed keys whose headers are equal. */
    public boolean equalAfterHeader(long left, long right) {
        long differ = 0;
        for (long at = Long.BYTES; at != bytes; at += Long.BYTES) {
            differ |= Raw.getLong(left + at) ^ Raw.getLong(right + at);
        }
        return differ == 0 || equalBehindViews(left, right);
    }

    private boolean equalBehindViews(long left, long right) {
        for (long at = Long.BYTES; at != viewsEnd; at += Views.BYTES) {
            if (!Views.equal(left + at, right + at)) {
                return false;
            }
        }
        for (long at = viewsEnd; at != bytes; at += Long.BYTES) {
            if (Raw.getLong(left + at) != Raw.getLong(right + at)) {
                return false;
            }
        }
        return true;
    }

    /** Copies a packed key, and the bytes of its strings into {@code strings}. */
    public void store(long key, long row, Heap strings) {
        for (long at = 0; at != bytes; at += Long.BYTES) {
            Raw.putLong(row + at, Raw.getLong(key + at));
        }
        for (long at = Long.BYTES; at != viewsEnd; at += Views.BYTES) {
            Views.own(row + at, strings);
        }
    }

    /** One key of the rows at {@code count} addresses. Its strings are where the rows keep them. */
    public FlatColumn unpack(int key, long rows, int count, Scratch scratch) {
        FlatColumn column = FlatColumn.allocate(types.get(key), count, scratch);
        Layout layout = column.layout();
        long offset = offsets[key];
        long to = column.address();
        for (int i = 0; i < count; i++) {
            long value = Raw.getLong(rows + 8L * i) + offset;
            if (layout == Layout.I32) {
                Raw.putInt(to + 4L * i, Raw.getInt(value));
            } else if (layout.width() == 16) {
                Raw.putLong(to + 16L * i, Raw.getLong(value));
                Raw.putLong(to + 16L * i + 8, Raw.getLong(value + 8));
            } else {
                Normal.write(layout, to, i, layout == Layout.BIT ? Raw.getInt(value) : Raw.getLong(value));
            }
        }
        return column.withValidity(RowFlags.validity(rows, count, nullFlag(key), false, scratch));
    }

    private int place(int start, int width, Lane... lanes) {
        int next = start;
        for (int key = 0; key < types.size(); key++) {
            if (List.of(lanes).contains(types.get(key).lane())) {
                offsets[key] = next;
                next += width;
            }
        }
        return next;
    }

    /** The number of the key's null flag, among all the bits of a packed key. */
    private int nullFlag(int key) {
        return key < FLAGS_IN_HEADER ? key : 8 * extraFlags + key - FLAGS_IN_HEADER;
    }

    private void packValues(FlatColumn column, long rows, int count, long to) {
        Layout layout = column.layout();
        long from = column.address();
        long stride = bytes;
        if (layout.width() == 16) {
            for (int i = 0; i < count; i++) {
                long value = from + 16L * Selection.row(rows, i);
                Raw.putLong(to + stride * i, Raw.getLong(value));
                Raw.putLong(to + stride * i + 8, Raw.getLong(value + 8));
            }
        } else if (layout == Layout.I32 || layout == Layout.BIT) {
            for (int i = 0; i < count; i++) {
                Raw.putInt(to + stride * i, (int) Normal.read(layout, from, Selection.row(rows, i)));
            }
        } else {
            for (int i = 0; i < count; i++) {
                Raw.putLong(to + stride * i, Normal.read(layout, from, Selection.row(rows, i)));
            }
        }
    }

    private void packNulls(int key, long validity, long rows, int count, long keys) {
        int width = switch (types.get(key).lane()) {
            case BIT, INT -> 4;
            case LONG, FLOAT, DOUBLE -> 8;
            case INT128, VIEW -> 16;
        };
        for (int i = 0; i < count; i++) {
            if (!Bits.get(validity, Selection.row(rows, i))) {
                long packed = keys + (long) bytes * i;
                Bits.set(packed, nullFlag(key), true);
                for (int at = 0; at < width; at += 4) {
                    Raw.putInt(packed + offsets[key] + at, 0);
                }
            }
        }
    }

    /** A word or view at a time over all the keys, so that each loop is flat. */
    private void addHashes(long keys, int count, long hashes) {
        long stride = bytes;
        for (int i = 0; i < count; i++) {
            // Spread out, or a null flag would cancel a low bit of the first value.
            Raw.putLong(hashes + 8L * i, Hashing.SEED * (Raw.getLong(keys + stride * i) + 1));
        }
        for (int at = Long.BYTES; at < viewsEnd; at += Views.BYTES) {
            Hashing.mixViews(hashes, keys + at, stride, count);
        }
        for (int at = viewsEnd; at < bytes; at += Long.BYTES) {
            Hashing.mixWords(hashes, keys + at, stride, count);
        }
        for (int i = 0; i < count; i++) {
            long hash = Hashing.finish(Raw.getLong(hashes + 8L * i)) & (-1L << FLAGS_IN_HEADER);
            Raw.putLong(keys + stride * i, Raw.getLong(keys + stride * i) | hash);
        }
    }
}
