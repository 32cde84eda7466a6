package dev.gatun.row;

import dev.gatun.column.Bits;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** Reads a flag out of each of a list of rows. */
public final class RowFlags {
    private RowFlags() {}

    /** The validity of {@code count} rows whose bit number {@code flag} is {@code whenValid}; null if all are valid. */
    public static @Nullable Buffer validity(long rows, int count, int flag, boolean whenValid, Scratch scratch) {
        Buffer validity = scratch.allocate(Bits.bytes(count));
        for (int start = 0; start < count; start += 64) {
            long word = 0;
            for (int i = Math.min(start + 64, count) - 1; i >= start; i--) {
                word = word << 1 | Bits.bit(Raw.getLong(rows + 8L * i), flag);
            }
            Raw.putLong(validity.address() + (start >>> 3), whenValid ? word : ~word);
        }
        return Bits.count(validity.address(), count) == count ? null : validity;
    }
}
