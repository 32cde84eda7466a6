package dev.gatun.column;

import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;

/** Tests integers at the width that they are stored in. */
public final class Ranges {
    private Ranges() {}

    /** The bitmap of rows from {@code low} to {@code high}, in a layout that fits a long. Nulls are not excluded. */
    public static Buffer test(FlatColumn column, long low, long high, Scratch scratch) {
        Layout layout = column.layout();
        long first = Math.max(low, layout.min());
        long last = Math.min(high, layout.max());
        if (first > last) {
            return Bits.filled(column.size(), false, scratch);
        }
        Buffer bits = scratch.allocate(Bits.bytes(column.size()));
        Kernels.between(layout.width(), column.address(), column.size(), first, last, bits.address());
        return bits;
    }
}
