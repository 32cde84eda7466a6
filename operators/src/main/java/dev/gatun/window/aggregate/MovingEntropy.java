package dev.gatun.window.aggregate;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/** The entropy of moving frames. Each value's term is a leaf in a tree of sums, so none is ever subtracted. */
final class MovingEntropy extends Slider {
    private static final double LN_2 = Math.log(2);

    /** Node {@code i} is the sum of nodes {@code 2i} and {@code 2i + 1}. A leaf is a count times its logarithm. */
    private final long nodes;

    private int rows;

    MovingEntropy(Tile tile) {
        super(tile);
        this.nodes = tile.memory.allocate(16L * (values + 1)).fill(0).address();
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        FlatColumn results = FlatColumn.allocate(PrimitiveType.DOUBLE, count, slice.scratch);
        slide(frames, count, frame -> {
            double nats = (term(rows) - Raw.getDouble(nodes + 8)) / Math.max(rows, 1);
            Raw.putDouble(results.address(frame), nats / LN_2);
        });
        return results;
    }

    @Override
    void changed(int value, int step, int count, int first) {
        rows += step;
        double sum = term(count);
        for (int node = values + value; node != 0; node >>>= 1) {
            Raw.putDouble(nodes + 8L * node, sum);
            sum += Raw.getDouble(nodes + 8L * (node ^ 1));
        }
    }

    private static double term(int count) {
        return count <= 1 ? 0 : count * Math.log(count);
    }
}
