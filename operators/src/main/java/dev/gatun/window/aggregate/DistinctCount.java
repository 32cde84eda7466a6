package dev.gatun.window.aggregate;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/** Counts the different values of moving frames. */
final class DistinctCount extends Slider {
    private int present;

    DistinctCount(Tile tile) {
        super(tile);
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        FlatColumn counts = FlatColumn.allocate(PrimitiveType.BIGINT, count, slice.scratch);
        long to = counts.address();
        slide(frames, count, frame -> Raw.putLong(to + 8L * frame, present));
        return counts;
    }

    @Override
    void changed(int value, int step, int count, int first) {
        present += Math.min(count, 1) - Math.min(count - step, 1);
    }
}
