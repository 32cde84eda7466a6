package dev.gatun.window.aggregate;

import dev.gatun.aggregate.holistic.Fraction;
import dev.gatun.aggregate.holistic.Interpolation;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.type.Type;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/**
 * The median absolute deviation of moving frames, for values of up to 64 bits. A Fenwick tree of the values' counts finds
 * the value at any rank. The half of them that is nearest to the median is a run of ranks, which bisection finds.
 */
final class MovingDeviation extends Slider {
    private final FlatColumn column;
    private final Type type;
    /** Each value's {@link Normal} form, once it has been in a frame. */
    private final long normals;

    /** A power of two, above the number of values. */
    private final int size;

    private final long tree;
    private int rows;

    MovingDeviation(Tile tile, FlatColumn column) {
        super(tile);
        this.column = column;
        this.type = column.type();
        this.normals = tile.memory.allocate(8L * values).address();
        this.size = Integer.highestOneBit(values | 1) * 2;
        this.tree = tile.memory.allocate(4L * size).fill(0).address();
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        FlatColumn results = FlatColumn.allocate(type, count, slice.scratch);
        Buffer validity = Bits.filled(count, false, slice.scratch);
        slide(frames, count, frame -> {
            if (rows > 0) {
                Bits.set(validity.address(), frame, true);
                Normal.write(results.layout(), results.address(), frame, deviation());
            }
        });
        return results.withValidity(validity);
    }

    @Override
    void changed(int value, int step, int count, int first) {
        rows += step;
        Raw.putLong(normals + 8L * value, Normal.read(column.layout(), column.address(), first));
        for (long node = value + 1L; node < size; node += node & -node) {
            Raw.putInt(tree + 4 * node, Raw.getInt(tree + 4 * node) + step);
        }
    }

    private long deviation() {
        int middle = Fraction.HALF.rankBefore(rows);
        double share = Fraction.HALF.share(rows);
        long median = Interpolation.between(type, at(middle), at(Fraction.HALF.rankAfter(rows)), share);
        int first = 0;
        for (int last = rows - middle - 1; first != last; ) {
            int probe = (first + last) >>> 1;
            if (distance(probe, median) > distance(probe + middle + 1, median)) {
                first = probe + 1;
            } else {
                last = probe;
            }
        }
        long within = Math.max(distance(first, median), distance(first + middle, median));
        long beyond = share == 0 ? within : Math.min(distance(first - 1, median), distance(first + middle + 1, median));
        return Interpolation.between(type, within, beyond, share);
    }

    private long distance(int rank, long median) {
        return rank < 0 || rank >= rows ? Long.MAX_VALUE : Interpolation.distance(type, at(rank), median);
    }

    private long at(int rank) {
        int value = 0;
        for (int step = size >>> 1, left = rank; step != 0; step >>>= 1) {
            int count = Raw.getInt(tree + 4L * (value + step));
            int past = ~(left - count) >> 31;
            left -= count & past;
            value += step & past;
        }
        return Raw.getLong(normals + 8L * value);
    }
}
