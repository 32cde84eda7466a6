package dev.gatun.scan;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads units that are each some whole blocks, for when blocks must not be shared between tasks. */
public final class BlockGroups implements ChunkedScan.UnitReader {
    private final List<? extends List<? extends RowBlock>> groups;
    private final int batchRows;
    private List<? extends RowBlock> blocks = List.of();
    private int index;
    private long offset;

    public BlockGroups(List<? extends List<? extends RowBlock>> groups, int batchRows) {
        this.groups = groups;
        this.batchRows = batchRows;
    }

    @Override
    public void seek(long unit) {
        blocks = groups.get((int) unit);
        index = 0;
        offset = 0;
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
        for (; index < blocks.size(); index++, offset = 0) {
            RowBlock block = blocks.get(index);
            int count = (int) Math.min(batchRows, block.rows() - offset);
            if (count > 0) {
                offset += count;
                return block.read(offset - count, count, scratch);
            }
        }
        return null;
    }
}
