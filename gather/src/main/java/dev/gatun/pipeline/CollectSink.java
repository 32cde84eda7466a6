package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Scratch;
import dev.gatun.schedule.Progress;
import java.util.ArrayDeque;

/** Keeps all of a task's rows, and sends them at the end. Batches are filled across chunks, so none is left empty. */
public record CollectSink() implements Sink<Collected> {
    private static final int FIRST_BATCH_ROWS = 256;

    @Override
    public Local open(Run run, Outlet<Collected> outlet) {
        return new Collector(run, outlet);
    }

    private static final class Collector implements Local {
        private record Stretch(long position, int rows) {}

        private final Outlet<Collected> outlet;
        private final BatchBuilder builder;
        private final Collected collected = new Collected();

        /** Where the rows in the builder came from. */
        private final ArrayDeque<Stretch> pending = new ArrayDeque<>();

        Collector(Run run, Outlet<Collected> outlet) {
            this.outlet = outlet;
            this.builder = new BatchBuilder(
                    Math.min(FIRST_BATCH_ROWS, run.batchRows()), run.batchRows(), run.memory(), this::keep);
        }

        @Override
        public void push(Batch batch, Scratch scratch) {
            boolean sameChunk = !pending.isEmpty() && pending.getLast().position() == outlet.position();
            int earlier = sameChunk ? pending.removeLast().rows() : 0;
            pending.add(
                    new Stretch(outlet.position(), earlier + batch.selection().count()));
            builder.append(batch, scratch);
        }

        @Override
        public Progress finish(Scratch scratch) {
            builder.flush();
            collected.retain();
            outlet.send(collected, 0);
            return Progress.FINISHED;
        }

        @Override
        public void close() {
            builder.close();
            collected.release();
        }

        private void keep(DenseBatch batch) {
            for (int offset = 0; offset < batch.size(); ) {
                Stretch stretch = pending.remove();
                int count = Math.min(stretch.rows(), batch.size() - offset);
                collected.add(new Collected.Piece(batch, offset, count, stretch.position()));
                if (count < stretch.rows()) {
                    pending.addFirst(new Stretch(stretch.position(), stretch.rows() - count));
                }
                offset += count;
            }
            batch.release();
        }
    }
}
