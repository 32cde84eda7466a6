package dev.gatun.window;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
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
    void added(int value, int row, int count) {
        present += count == 1 ? 1 : 0;
    }

    @Override
    void removed(int value, int row, int count) {
        present -= count == 0 ? 1 : 0;
    }
}
