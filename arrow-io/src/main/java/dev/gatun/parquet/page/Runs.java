package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Bits;
import dev.gatun.kernel.Unpacking;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Small integers in the RLE encoding: runs of one value, and runs of bit-packed ones. */
final class Runs {
    private final PageInput input;
    private final int width;
    /** In the present run. */
    private long left;
    /** The address of a bit-packed run, or 0 in a run of {@link #value}. */
    private long packed;

    private long index;
    private int value;
    private int zerosPassed;

    Runs(Buffer bytes, int width) {
        if (width > Integer.SIZE) {
            throw Corrupt.data("a page claims values of " + width + " bits");
        }
        this.input = new PageInput(bytes);
        this.width = width;
    }

    /** The old BIT_PACKED encoding, which puts the highest bit first, rewritten as one packed run. */
    static Buffer fromBitPacked(PageInput input, int width, int count, Scratch scratch) {
        long bits = (long) count * width;
        long from = input.take(Math.ceilDiv(bits, 8));
        long groups = Math.ceilDiv(count, 8);
        int headerBytes = 5;
        Buffer run = scratch.allocate(headerBytes + groups * width).fill(0);
        for (int i = 0; i < headerBytes; i++) {
            long part = ((2 * groups + 1) >>> (7 * i)) & 0x7F;
            Raw.putByte(run.address() + i, (byte) (i < headerBytes - 1 ? part | 0x80 : part));
        }
        for (long bit = 0; bit < bits; bit++) {
            long mirrored = bit + width - 1 - 2 * (bit % width);
            Bits.put(run.address() + headerBytes, mirrored, Bits.bit(from, bit ^ 7));
        }
        return run;
    }

    /** Writes the next {@code count} values as ints. */
    void read(int count, long to) {
        for (int done = 0, step; done < count; done += step) {
            step = available(count - done);
            if (packed == 0) {
                fill(to + 4L * done, step, value);
            } else {
                Unpacking.unpack(packed, index, width, step, to + 4L * done);
            }
            pass(step);
        }
    }

    /** The next {@code count} values, of one bit each, as a bitmap. */
    Buffer readBits(int count, Scratch scratch) {
        Buffer bits = Bits.filled(count, false, scratch);
        for (int done = 0, step; done < count; done += step) {
            step = available(count - done);
            if (packed != 0) {
                Bits.copy(packed, index, bits.address(), done, step);
            } else if (value != 0) {
                Bits.setRange(bits.address(), done, done + step);
            }
            pass(step);
        }
        return bits;
    }

    /** Passes the next {@code count} values, at least one, only if they lie in one run of {@code expected}. */
    boolean skipIfAll(int count, int expected) {
        boolean all = available(count) == count && packed == 0 && value == expected;
        pass(all ? count : 0);
        return all;
    }

    void skip(int count) {
        for (int done = 0, step; done < count; done += step) {
            step = available(count - done);
            pass(step);
        }
    }

    /** Passes {@code count} values, and returns how many of them were {@code wanted}. */
    int skipCounting(int count, int wanted) {
        int found = 0;
        for (int done = 0, step; done < count; done += step) {
            step = available(count - done);
            if (packed == 0) {
                found += value == wanted ? step : 0;
            } else {
                for (int i = 0; i < step; i++) {
                    found += packedValue(i) == wanted ? 1 : 0;
                }
            }
            pass(step);
        }
        return found;
    }

    /** Passes up to {@code limit} values, but no more than {@code zeros} zeros, and returns how many it passed. */
    int skipZeros(long zeros, int limit) {
        int done = 0;
        zerosPassed = 0;
        while (done < limit) {
            int most = available(limit - done);
            int step = most;
            if (packed != 0) {
                step = packedBeforeZero(zeros - zerosPassed, most);
            } else if (value == 0) {
                step = (int) Math.min(most, zeros - zerosPassed);
                zerosPassed += step;
            }
            pass(step);
            done += step;
            if (step < most) {
                break;
            }
        }
        return done;
    }

    /** By the last {@link #skipZeros}. */
    int zerosPassed() {
        return zerosPassed;
    }

    private int packedBeforeZero(long zeros, int limit) {
        int found = 0;
        int passed = 0;
        for (; passed < limit; passed++) {
            int after = found + ((packedValue(passed) - 1) >>> 31);
            if (after > zeros) {
                break;
            }
            found = after;
        }
        zerosPassed += found;
        return passed;
    }

    private int packedValue(int ahead) {
        return (int) Unpacking.read(packed, (index + ahead) * width, ~(-1L << width));
    }

    /** How many of {@code wanted} values the present run has, once there is a run that has some. */
    private int available(int wanted) {
        while (left == 0) {
            startRun();
        }
        return (int) Math.min(wanted, left);
    }

    private void pass(int count) {
        left -= count;
        index += count;
    }

    private void startRun() {
        long header = input.varint();
        long length = header >>> 1;
        if (length > Integer.MAX_VALUE) {
            throw Corrupt.data("a run in a page claims " + length + " values");
        }
        index = 0;
        packed = 0;
        value = 0;
        if ((header & 1) == 0) {
            int bytes = Math.ceilDiv(width, 8);
            value = (int) Memory.readShort(input.take(bytes), bytes);
            left = length;
            if (Integer.toUnsignedLong(value) >>> width != 0) {
                throw Corrupt.data("a run's value does not fit its " + width + " bits");
            }
        } else if (width == 0) {
            left = 8 * length;
        } else {
            // Some writers do not pad the last run.
            long bytes = Math.min(length * width, input.left());
            packed = input.take(bytes);
            left = 8 * bytes / width;
        }
    }

    /** May write one int too many, which a padded buffer allows and the next run replaces. */
    private static void fill(long to, int count, int value) {
        long pair = Integer.toUnsignedLong(value) * 0x1_0000_0001L;
        for (int i = 0; i < (count + 1) >>> 1; i++) {
            Raw.putLong(to + 8L * i, pair);
        }
    }
}
