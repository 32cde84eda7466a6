package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.kernel.Unpacking;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Integers in the DELTA_BINARY_PACKED encoding. Sums wrap around, so the low half of a long serves for an int. */
final class Deltas {
    private final PageInput input;
    private final int miniblocks;
    private final int perMiniblock;
    /** Not counting the present miniblock. */
    private long valuesLeft;

    private long last;
    private long least;
    private long widths;
    private int miniblock;
    private int width;
    private long packed;
    private long bit;
    private int leftInMiniblock;

    Deltas(PageInput input) {
        long perBlock = input.varint();
        long parts = input.varint();
        this.input = input;
        this.valuesLeft = input.varint();
        this.last = input.zigzag();
        if (parts < 1 || parts > perBlock || perBlock > Integer.MAX_VALUE || perBlock % (8 * parts) != 0) {
            throw Corrupt.data("a delta block of " + perBlock + " values cannot have " + parts + " parts");
        }
        if (valuesLeft < 0 || valuesLeft > Integer.MAX_VALUE) {
            throw Corrupt.data("a page claims " + Long.toUnsignedString(valuesLeft) + " values");
        }
        this.miniblocks = (int) parts;
        this.perMiniblock = (int) (perBlock / parts);
        this.miniblock = miniblocks;
        // The first value is in the header, and is read as a miniblock with one delta of 0.
        this.leftInMiniblock = (int) Math.min(1, valuesLeft);
        this.valuesLeft -= leftInMiniblock;
    }

    /** A reader of the integers at the start of {@code input}, which moves past them all. */
    static Deltas takeFrom(PageInput input) {
        Deltas reader = new Deltas(new PageInput(input.rest()));
        Deltas scout = new Deltas(input);
        while (scout.valuesLeft > 0) {
            scout.startMiniblock();
        }
        return reader;
    }

    /** The next {@code count} values, each of 4 or 8 {@code bytes}. */
    Buffer read(int count, int bytes, Scratch scratch) {
        Buffer values = scratch.allocate((long) count * bytes);
        decode(count, values.address(), bytes);
        return values;
    }

    /** Stores whole longs, {@code stride} apart, so that each may overwrite the upper half of the one before it. */
    private void decode(int count, long to, long stride) {
        for (int done = 0, step; done < count; done += step) {
            if (leftInMiniblock == 0) {
                startMiniblock();
            }
            step = Math.min(count - done, leftInMiniblock);
            if (width == 0) {
                addLeast(step, to + stride * done, stride);
            } else {
                addPacked(step, to + stride * done, stride);
            }
            leftInMiniblock -= step;
        }
    }

    private void addLeast(int count, long to, long stride) {
        long value = last;
        for (int i = 0; i < count; i++) {
            value += least;
            Raw.putLong(to + stride * i, value);
        }
        last = value;
    }

    private void addPacked(int count, long to, long stride) {
        long mask = -1L >>> -width;
        long value = last;
        long at = bit;
        for (int i = 0; i < count; i++, at += width) {
            long delta = Unpacking.read(packed, at, mask);
            if (width > 57) {
                delta = (delta | Unpacking.read(packed, at + 32, -1) << 32) & mask;
            }
            value += least + delta;
            Raw.putLong(to + stride * i, value);
        }
        last = value;
        bit = at;
    }

    private void startMiniblock() {
        if (valuesLeft == 0) {
            throw PageInput.endsEarly();
        }
        if (miniblock == miniblocks) {
            least = input.zigzag();
            widths = input.take(miniblocks);
            miniblock = 0;
        }
        width = Raw.getByte(widths + miniblock++) & 0xFF;
        if (width > Long.SIZE) {
            throw Corrupt.data("a page claims deltas of " + width + " bits");
        }
        leftInMiniblock = (int) Math.min(perMiniblock, valuesLeft);
        valuesLeft -= leftInMiniblock;
        // Some writers do not pad the last miniblock.
        long needed = Math.ceilDiv((long) leftInMiniblock * width, 8);
        packed = input.take(Math.clamp(input.left(), needed, (long) perMiniblock / 8 * width));
        bit = 0;
    }
}
