package dev.gatun.join.index;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Ranges;
import dev.gatun.column.Selection;
import dev.gatun.key.BloomFilter;
import dev.gatun.key.IntegerKeys;
import dev.gatun.key.KeyBitmap;
import dev.gatun.key.KeySet;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.ValueRange;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one key of the right side rules out, so that left rows can be dropped as early as their scan. */
public final class KeyFilter {
    /** Past this a Bloom filter misses the cache as often as the join would. */
    private static final int MOST_BLOOM_KEYS = 1 << 22;

    private static final KeyCoder HASHED = new KeyCoder.Hashed(List.of(false));

    private final Type type;
    private final @Nullable KeyBounds bounds;
    private final @Nullable KeySet set;
    private final KeyCoder coder;

    /** @param bounds null unless the key is an integer */
    KeyFilter(Type type, @Nullable KeyBounds bounds, @Nullable KeySet set) {
        this.type = type;
        this.bounds = bounds;
        this.set = set;
        this.coder = bounds == null ? HASHED : new KeyCoder.Plain();
    }

    /** A set for a key that is yet to be {@linkplain #add added}, or null if none would pay. */
    static @Nullable KeySet newSet(@Nullable KeyBounds bounds, int rows, Scratch memory) {
        if (bounds != null && bounds.suitBitmap(rows)) {
            return new KeyBitmap(bounds.least(), bounds.greatest(), memory);
        }
        return rows <= MOST_BLOOM_KEYS ? new BloomFilter(rows, memory) : null;
    }

    void add(Batch batch, int column, Scratch scratch) {
        KeySet target = requireNonNull(set);
        FlatColumn codes = coder.encode(batch, List.of(column), scratch);
        Selection defined = batch.selection().and(codes.validity(), scratch);
        boolean wide = IntegerKeys.isWide(codes);
        long rows = defined.rowsUnlessAll();
        for (int i = 0; i < defined.count(); i++) {
            target.add(IntegerKeys.get(wide, codes.address(), Selection.rowOrIndex(rows, i)));
        }
    }

    public ValueRange range() {
        return bounds == null || bounds.isEmpty()
                ? new ValueRange(null, null, false)
                : new ValueRange(Value.of(type, bounds.least()), Value.of(type, bounds.greatest()), false);
    }

    /** The selected rows whose value in {@code column} may have a match. */
    public Selection test(Batch batch, int column, Scratch scratch) {
        FlatColumn codes = coder.encode(batch, List.of(column), scratch);
        Selection rows = batch.selection().and(codes.validity(), scratch);
        if (bounds != null && !(set instanceof KeyBitmap) && !rows.isSparse()) {
            rows = rows.and(Ranges.test(codes, bounds.least(), bounds.greatest(), scratch), scratch);
        }
        return set == null ? rows : set.keep(codes, rows, scratch);
    }
}
