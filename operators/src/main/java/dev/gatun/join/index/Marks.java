package dev.gatun.join.index;

import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Which right rows have been matched. A byte each, so that threads can mark them without locks or lost updates. */
public final class Marks {
    private final long marks;

    /** At the start of each run of rows in a match's list, how many of its first rows are known to be marked. */
    private final long prefixes;

    Marks(int rows, Scratch memory) {
        marks = memory.allocate(rows).fill(0).address();
        prefixes = memory.allocate(4L * rows).fill(0).address();
    }

    public boolean isMarked(int row) {
        return Raw.getByte(marks + row) != 0;
    }

    public void mark(int row) {
        // Reading first leaves a line that is already marked in every core's cache.
        if (!isMarked(row)) {
            Raw.putByte(marks + row, (byte) 1);
        }
    }

    /** How many of the {@code count} rows from {@code start} of {@code list} need not be visited to be marked. */
    public int markedPrefix(long list, int start, int count) {
        // The ranges of a sorted index overlap, so what is known of one holds for a part of another.
        int known = Math.min(Raw.getInt(prefixes + 4L * start), count);
        int prefix = known;
        while (prefix < count && isMarked(Selection.rowOrIndex(list, start + prefix))) {
            prefix = Math.min(count, prefix + Math.max(1, Raw.getInt(prefixes + 4L * (start + prefix))));
        }
        if (prefix > known) {
            // Another thread may overwrite this with less, which is still true.
            Raw.putInt(prefixes + 4L * start, prefix);
        }
        return prefix;
    }

    /** Those of {@code count} rows from {@code start} that are marked, or else those that are not. */
    public Selection select(int start, int count, boolean marked, Scratch scratch) {
        Buffer bits = scratch.allocate(Bits.bytes(count));
        Kernels.between(1, marks + start, count, marked ? 1 : 0, marked ? 1 : 0, bits.address());
        return Selection.of(bits, count, scratch);
    }
}
