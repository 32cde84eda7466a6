package dev.gatun.key;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/** Hashes by folded multiplication, as wyhash does: both halves of a 128-bit product, so every bit is mixed. */
public final class Hashing {
    public static final long SEED = 0x243F_6A88_85A3_08D3L;

    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    private Hashing() {}

    public static long mix(long hash, long word) {
        long value = hash ^ word;
        return Math.unsignedMultiplyHigh(value, MULTIPLIER) ^ (value * MULTIPLIER);
    }

    /** Good in both its high and its low bits. */
    public static long ofInteger(long key) {
        return mix(SEED, key);
    }

    /** One more round: a single one leaves keys that count upward on a lattice, which sketches misjudge. */
    public static long finish(long hash) {
        return mix(hash, SEED);
    }

    /** Mixes {@code count} words, {@code stride} bytes apart, each into its own long of {@code hashes}. */
    public static void mixWords(long hashes, long words, long stride, int count) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(hashes + 8L * i, mix(Raw.getLong(hashes + 8L * i), Raw.getLong(words + stride * i)));
        }
    }

    /** As {@link #mixWords}, for the strings of views. */
    public static void mixViews(long hashes, long views, long stride, int count) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(hashes + 8L * i, mixView(Raw.getLong(hashes + 8L * i), views + stride * i));
        }
    }

    /** Mixes the value at each of {@code count} int row numbers into that row's long. The column is in lane form. */
    public static void mixRows(long hashes, FlatColumn column, long rows, int count) {
        Layout layout = column.layout();
        long values = column.address();
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            long hash = Raw.getLong(hashes + 8L * row) + SEED;
            if (layout == Layout.VIEW) {
                hash = mixView(hash, values + 16L * row);
            } else if (layout == Layout.I128) {
                hash = mix(mix(hash, Raw.getLong(values + 16L * row)), Raw.getLong(values + 16L * row + 8));
            } else {
                hash = mix(hash, Normal.read(layout, values, row));
            }
            Raw.putLong(hashes + 8L * row, hash);
        }
    }

    /** Mixes in the string of a view. */
    public static long mixView(long hash, long view) {
        long head = Raw.getLong(view);
        long rest = Raw.getLong(view + 8);
        long mixed = mix(hash, head);
        if ((int) head <= Views.MAX_INLINE) {
            return mix(mixed, rest);
        }
        long length = head & Integer.MAX_VALUE;
        // Two chains, so that one's multiplication overlaps the other's.
        long other = SEED;
        for (long at = 0, end = (length - 1) & -16; at != end; at += 16) {
            mixed = mix(mixed, Raw.getLong(rest + at));
            other = mix(other, Raw.getLong(rest + at + 8));
        }
        other = mix(other, Raw.getLong(rest + length - 8));
        return mix(mixed ^ other, Raw.getLong(rest + Math.max(length - 16, 0)));
    }
}
