package dev.gatun.window;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.Flatten;
import dev.gatun.column.Nested;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** For each row of a result, the row of a block that gives its value, or at first {@link #NONE}. */
public final class Picks {
    public static final int NONE = -1;

    private final int count;
    private final Scratch scratch;
    private final long rows;
    private @Nullable Buffer found;

    public Picks(int count, Scratch scratch) {
        this.count = count;
        this.scratch = scratch;
        this.rows = scratch.allocate(4L * count).fill(NONE).address();
    }

    public void set(int index, int row) {
        Raw.putInt(rows + 4L * index, row);
    }

    /** The values of the picked rows, and null for none. To be called once. */
    public Column take(Column values) {
        Buffer picked = scratch.allocate(Bits.bytes(count));
        long anyMissing = 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            long missing = 0;
            for (int i = start, end = Math.min(count, start + Long.SIZE); i < end; i++) {
                int row = Raw.getInt(rows + 4L * i);
                missing |= (long) (row >>> 31) << i;
                set(i, Math.max(row, 0));
            }
            Raw.putLong(picked.address() + (start >>> 3), ~missing);
            anyMissing |= missing;
        }
        found = anyMissing == 0 ? null : picked;
        return Nested.nullUnless(found, Flatten.takeAny(values, rows, count, scratch), scratch);
    }

    /** After {@link #take}: where a row was picked, or null for everywhere. */
    @Nullable
    Buffer found() {
        return found;
    }
}
