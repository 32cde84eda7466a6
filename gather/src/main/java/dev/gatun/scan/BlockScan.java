package dev.gatun.scan;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scans blocks of any size by chunks, with a batch as the unit, so that one huge block still uses every worker. */
public final class BlockScan {
    private BlockScan() {}

    /** @param onClose releases the blocks; may throw to fail the query */
    public static Source.Scan of(Run run, List<? extends RowBlock> blocks, Runnable onClose) {
        long[] firstUnits = new long[blocks.size() + 1];
        int[] batchRows = new int[blocks.size()];
        long rows = 0;
        double bytes = 0;
        for (int index = 0; index < blocks.size(); index++) {
            RowBlock block = blocks.get(index);
            batchRows[index] = block.batchRows(run.batchRows());
            firstUnits[index + 1] = firstUnits[index] + Math.ceilDiv(block.rows(), batchRows[index]);
            // Wide rows count for as many as would fill their batch.
            rows += block.rows() * (run.batchRows() / batchRows[index]);
            // A row costs something even when none of its columns is read.
            bytes += Math.max(block.bytes(), block.rows());
        }
        long units = firstUnits[blocks.size()];
        return new ChunkedScan(
                run,
                new ChunkedScan.Extent(units, rows, (long) (bytes / Math.max(1, units))),
                () -> new Cursor(blocks, firstUnits, batchRows),
                onClose);
    }

    private static final class Cursor implements ChunkedScan.UnitReader {
        private final List<? extends RowBlock> blocks;
        private final long[] firstUnits;
        private final int[] batchRows;
        private int index;
        private long offset = -1;

        Cursor(List<? extends RowBlock> blocks, long[] firstUnits, int[] batchRows) {
            this.blocks = blocks;
            this.firstUnits = firstUnits;
            this.batchRows = batchRows;
        }

        @Override
        public void seek(long unit) {
            while (unit >= firstUnits[index + 1]) {
                index++;
            }
            offset = (unit - firstUnits[index]) * batchRows[index];
        }

        @Override
        public @Nullable Batch next(Scratch scratch) {
            if (offset < 0) {
                return null;
            }
            RowBlock block = blocks.get(index);
            Batch batch = block.read(offset, (int) Math.min(batchRows[index], block.rows() - offset), scratch);
            offset = -1;
            return batch;
        }
    }
}
