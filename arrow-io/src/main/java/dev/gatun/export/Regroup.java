package dev.gatun.export;

import dev.gatun.exchange.Inflow;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's rows, in their order, in chunks of a set size, however its own were cut or filtered. Whichever task is
 * free gathers the next chunk.
 */
record Regroup(Pipeline<Held> input, int rows) implements Source {
    private static final long LARGEST_CHUNK = 128 << 20;

    /** Some rows of a batch, with a hold on it. */
    private record Slice(Held batch, int start, int end) {
        long bytes() {
            return batch.bytes() * (end - start) / batch.size();
        }
    }

    private record Chunk(long position, ArrayDeque<Slice> slices) {
        void release() {
            while (!slices.isEmpty()) {
                slices.remove().batch().release();
            }
        }
    }

    /** The most bytes of values that a task takes at once. It needs a few times as many to encode them. */
    static long chunkBytes(MemoryPool pool, int threads) {
        return Math.min(LARGEST_CHUNK, pool.limit() / (12L * threads));
    }

    @Override
    public List<Pipeline<?>> streamsFrom() {
        return List.of(input);
    }

    @Override
    public Scan begin(Run run) {
        return new Chunks(run);
    }

    private final class Chunks implements Scan {
        private final List<Runnable> wakes = new CopyOnWriteArrayList<>();
        private final Inflow<Held> gather;
        private final int threads;
        private final long mostBytes;
        private Chunk filling = new Chunk(0, new ArrayDeque<>());
        private int filledRows;
        private long filledBytes;
        private @Nullable Slice rest;

        Chunks(Run run) {
            this.gather = run.gather(input, this::wakeAll);
            this.threads = run.threads();
            this.mostBytes = chunkBytes(run.memory(), threads);
        }

        @Override
        public int parallelism() {
            return threads;
        }

        @Override
        public Reader open(int task, Runnable wake) {
            wakes.add(wake);
            return new ChunkReader(this);
        }

        @Override
        public synchronized void close() {
            gather.close();
            filling.release();
            if (rest != null) {
                rest.batch().release();
            }
        }

        /** Null if no chunk is complete. */
        synchronized @Nullable Chunk take() {
            while (filledRows < rows && filledBytes < mostBytes) {
                Held next = rest == null ? gather.poll() : null;
                Slice slice = next == null ? rest : new Slice(next, 0, next.size());
                if (slice == null) {
                    return filledRows > 0 && gather.isFinished() ? cut() : null;
                }
                add(slice);
            }
            return cut();
        }

        synchronized boolean isFinished() {
            return filledRows == 0 && rest == null && gather.isFinished();
        }

        void wakeAll() {
            wakes.forEach(Runnable::run);
        }

        private void add(Slice slice) {
            int end = slice.start() + Math.min(slice.end() - slice.start(), rows - filledRows);
            rest = end == slice.end() ? null : new Slice(slice.batch(), end, slice.end());
            if (rest != null) {
                slice.batch().retain();
            }
            filling.slices().add(new Slice(slice.batch(), slice.start(), end));
            filledRows += end - slice.start();
            filledBytes += filling.slices().getLast().bytes();
        }

        private Chunk cut() {
            Chunk full = filling;
            filling = new Chunk(full.position() + 1, new ArrayDeque<>());
            filledRows = 0;
            filledBytes = 0;
            return full;
        }
    }

    private static final class ChunkReader implements Reader {
        private final Chunks chunks;
        private @Nullable Chunk chunk;

        ChunkReader(Chunks chunks) {
            this.chunks = chunks;
        }

        @Override
        public Pull next(Scratch scratch) {
            if (chunk == null) {
                chunk = chunks.take();
                if (chunk == null && !chunks.isFinished()) {
                    return Pull.Pause.BLOCKED;
                }
                // The gather wakes no one for what it already has, nor twice for its end.
                chunks.wakeAll();
            }
            if (chunk == null) {
                return Pull.Pause.FINISHED;
            }
            long position = chunk.position();
            Slice slice = chunk.slices().poll();
            if (slice == null) {
                chunk = null;
                return new Pull.ChunkEnd(position, position + 1);
            }
            return new Pull.Rows(scratch.hold(slice.batch()).lend(slice.start(), slice.end(), scratch), position);
        }

        @Override
        public void close() {
            if (chunk != null) {
                chunk.release();
            }
        }
    }
}
