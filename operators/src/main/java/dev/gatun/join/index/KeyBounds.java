package dev.gatun.join.index;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.KeyBitmap;
import dev.gatun.memory.Scratch;

/** The least and greatest of some integers. With none, {@code least} exceeds {@code greatest}. */
record KeyBounds(long least, long greatest) {
    static final KeyBounds NONE = new KeyBounds(Long.MAX_VALUE, Long.MIN_VALUE);

    static KeyBounds of(FlatColumn keys, Scratch scratch) {
        Selection defined = Selection.all(keys.size(), scratch).and(keys.validity(), scratch);
        if (defined.isEmpty()) {
            return NONE;
        }
        long values = Flatten.compact(keys.withValidity(null), defined, scratch).address();
        int width = keys.layout().width();
        return new KeyBounds(Kernels.min(width, values, defined.count()), Kernels.max(width, values, defined.count()));
    }

    boolean isEmpty() {
        return least > greatest;
    }

    KeyBounds union(KeyBounds other) {
        return new KeyBounds(Math.min(least, other.least), Math.max(greatest, other.greatest));
    }

    boolean suitBitmap(long count) {
        return !isEmpty() && KeyBitmap.suits(least, greatest, count);
    }
}
