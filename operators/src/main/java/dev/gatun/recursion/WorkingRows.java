package dev.gatun.recursion;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.SerialScan;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import java.util.List;

/** What the step of one recursion reads: the rows that the round before it gave. */
public final class WorkingRows {
    /** The rows in one run. */
    private static final class Slot {
        List<DenseBatch> batches = List.of();
        int next;
        boolean isFed;
    }

    /** Some columns of the rows. */
    public Source scan(List<Integer> columns) {
        return run -> {
            Slot slot = slot(run);
            if (slot.isFed) {
                return new SerialScan(_ -> scratch -> next(slot, columns, scratch));
            }
            List<DenseBatch> batches = slot.batches;
            List<Block> blocks =
                    batches.stream().map(batch -> new Block(batch, columns)).toList();
            Source.Scan scan = BlockScan.of(run, blocks, () -> batches.forEach(DenseBatch::release));
            batches.forEach(DenseBatch::retain);
            return scan;
        };
    }

    /** For a run of one round, whose scans take their own hold on the rows as they begin. */
    void lend(Run run, List<DenseBatch> batches) {
        slot(run).batches = batches;
    }

    /** For a run of many rounds, whose one scan blocks after each round's rows. They must outlive the round. */
    void feed(Run run, List<DenseBatch> batches) {
        Slot slot = slot(run);
        slot.batches = batches;
        slot.next = 0;
        slot.isFed = true;
    }

    private Slot slot(Run run) {
        return run.state(this, Slot::new);
    }

    private static Pull next(Slot slot, List<Integer> columns, Scratch scratch) {
        if (slot.next == slot.batches.size()) {
            return Pull.Pause.BLOCKED;
        }
        DenseBatch batch = slot.batches.get(slot.next++);
        return new Pull.Rows(new Block(batch, columns).read(0, batch.size(), scratch), 0);
    }

    private record Block(DenseBatch batch, List<Integer> columns) implements RowBlock {
        @Override
        public long rows() {
            return batch.size();
        }

        @Override
        public long bytes() {
            return batch.bytes();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            return batch.lend(columns, (int) offset, count, scratch);
        }
    }
}
