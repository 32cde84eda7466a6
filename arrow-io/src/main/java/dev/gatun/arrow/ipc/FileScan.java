package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.column.Batch;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockGroups;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.ChunkedScan;
import dev.gatun.scan.RowBlock;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Scans a file's blocks, and frees what was unpacked for each as soon as its rows have passed. */
final class FileScan {
    private FileScan() {}

    /** Takes over the holds on {@code blocks}. */
    static Source.Scan of(Run run, List<RecordBlock> blocks, boolean compressed, Runnable onClose) {
        List<PassingBlock> passing = blocks.stream().map(PassingBlock::new).toList();
        Runnable close = () -> {
            passing.forEach(PassingBlock::abandon);
            onClose.run();
        };
        if (!compressed || blocks.size() < run.threads()) {
            return BlockScan.of(run, passing, close);
        }
        // Whole blocks, so that no task waits for another to decompress the one that they share.
        long rows = blocks.stream().mapToLong(RecordBlock::rows).sum();
        long bytes = blocks.stream().mapToLong(RecordBlock::bytes).sum();
        return new ChunkedScan(
                run,
                new ChunkedScan.Extent(blocks.size(), rows, bytes / blocks.size()),
                () -> new BlockGroups(passing.stream().map(List::of).toList(), run.batchRows()),
                close);
    }

    /** A block whose every row is read once. It is held until then, and by each batch in flight. */
    private static final class PassingBlock extends RefCounted implements RowBlock {
        private final RecordBlock block;
        private final AtomicLong unread;

        PassingBlock(RecordBlock block) {
            this.block = block;
            this.unread = new AtomicLong(block.rows());
        }

        @Override
        public long rows() {
            return block.rows();
        }

        @Override
        public long bytes() {
            return block.bytes();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            retain();
            scratch.hold(this);
            if (unread.addAndGet(-count) == 0) {
                release();
            }
            return block.read(offset, count, scratch);
        }

        void abandon() {
            if (unread.getAndSet(0) > 0) {
                release();
            }
        }

        @Override
        protected void free() {
            block.release();
        }
    }
}
