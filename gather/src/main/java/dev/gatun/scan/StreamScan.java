package dev.gatun.scan;

import static java.util.Objects.requireNonNull;

import dev.gatun.exchange.Ring;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A parallel scan of a {@link BlockStream}. A thread of its own reads the stream and deals its blocks to the tasks
 * through rings, so that an idle stream holds no worker, and a slow query holds the stream back.
 */
public final class StreamScan implements Source.Scan {
    private static final int RING_SLOTS = 4;
    private static final long RING_BYTES = 8 << 20;
    private static final int BATCHES_PER_PIECE = 16;
    /** How long closing waits for a reader that ignores its interrupt. It is closed whenever it does return. */
    private static final Duration PATIENCE = Duration.ofMillis(80);

    private final BlockStream stream;
    private final int batchRows;
    private final List<Ring<Piece>> rings = new ArrayList<>();
    private final Thread feeder;
    private final AtomicBoolean inNext = new AtomicBoolean();
    private volatile boolean stopped;
    private long position;
    private int turn;

    private StreamScan(Run run, BlockStream stream) {
        this.stream = stream;
        this.batchRows = run.batchRows();
        this.feeder = Thread.ofPlatform().daemon().name("gatun-stream-reader").unstarted(this::feed);
    }

    /** Starts reading {@code stream}, and closes it when it ends or the query does. */
    public static Source.Scan start(Run run, BlockStream stream) {
        StreamScan scan = new StreamScan(run, stream);
        try {
            long bytes = Math.clamp(run.memory().limit() / (32L * run.threads()), 1, RING_BYTES);
            while (scan.rings.size() < run.threads()) {
                Ring<Piece> ring = new Ring<>(run.memory(), RING_SLOTS, bytes, RING_SLOTS);
                ring.producer().onWake(() -> LockSupport.unpark(scan.feeder));
                scan.rings.add(ring);
            }
        } catch (RuntimeException failure) {
            scan.close();
            throw failure;
        } finally {
            // Even after a failure: it is the feeder that closes the stream and the rings' other side.
            run.onClose(scan::awaitFeeder);
            scan.feeder.start();
        }
        return scan;
    }

    @Override
    public int parallelism() {
        return rings.size();
    }

    @Override
    public Source.Reader open(int task, Runnable wake) {
        Ring<Piece>.Consumer ring = rings.get(task).consumer();
        ring.onWake(wake);
        return new PieceReader(ring);
    }

    @Override
    public void close() {
        stopped = true;
        rings.forEach(ring -> ring.consumer().close());
        synchronized (inNext) {
            if (inNext.get()) {
                feeder.interrupt();
            }
        }
    }

    private void feed() {
        try (stream) {
            for (BlockStream.Arrival arrival = nextArrival(); arrival != null; arrival = nextArrival()) {
                try {
                    deal(arrival);
                } finally {
                    arrival.memory().release();
                }
            }
        } catch (Throwable failure) {
            rings.forEach(ring -> ring.producer().fail(failure));
        }
        rings.forEach(ring -> ring.producer().close());
    }

    private BlockStream.@Nullable Arrival nextArrival() throws IOException {
        inNext.set(true);
        try {
            return stopped ? null : stream.next();
        } finally {
            // The interrupt is for the read alone: it must not break the stream's close.
            synchronized (inNext) {
                inNext.set(false);
                Thread.interrupted();
            }
        }
    }

    private void deal(BlockStream.Arrival arrival) {
        RowBlock block = arrival.block();
        long pieceRows = (long) BATCHES_PER_PIECE * batchRows;
        for (long offset = 0; offset < block.rows() && !stopped; offset += pieceRows) {
            Piece piece = new Piece(arrival, offset, Math.min(block.rows(), offset + pieceRows));
            long bytes = (long) ((double) block.bytes() * (piece.end() - offset) / block.rows());
            piece.retain();
            while (!offerToAny(piece, bytes)) {
                LockSupport.park(this);
            }
            position++;
        }
    }

    private boolean offerToAny(Piece piece, long bytes) {
        for (int tried = 0; tried < rings.size(); tried++) {
            turn = turn + 1 < rings.size() ? turn + 1 : 0;
            if (rings.get(turn).producer().offer(piece, bytes, position, position + 1)) {
                return true;
            }
        }
        return false;
    }

    private void awaitFeeder() {
        try {
            // Outside the caller's read it has little left to do, and the caller may rely on the stream being closed.
            while (!feeder.join(PATIENCE) && !inNext.get()) {
                Thread.onSpinWait();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private record Piece(BlockStream.Arrival arrival, long start, long end) implements Retained {
        @Override
        public void retain() {
            arrival.memory().retain();
        }

        @Override
        public void release() {
            arrival.memory().release();
        }
    }

    private final class PieceReader implements Source.Reader {
        private final Ring<Piece>.Consumer ring;
        private @Nullable Piece piece;
        private long piecePosition;
        private long offset;

        PieceReader(Ring<Piece>.Consumer ring) {
            this.ring = ring;
        }

        @Override
        public Pull next(Scratch scratch) {
            if (piece == null) {
                if (!ring.hasNext()) {
                    return ring.isDrained() ? Pull.Pause.FINISHED : Pull.Pause.BLOCKED;
                }
                piecePosition = ring.position();
                piece = requireNonNull(ring.take());
                offset = piece.start();
            }
            if (offset == piece.end()) {
                close();
                return new Pull.ChunkEnd(piecePosition, piecePosition + 1);
            }
            int count = (int) Math.min(piece.arrival().block().batchRows(batchRows), piece.end() - offset);
            offset += count;
            return new Pull.Rows(piece.arrival().block().read(offset - count, count, scratch), piecePosition);
        }

        @Override
        public void close() {
            if (piece != null) {
                piece.release();
                piece = null;
            }
        }
    }
}
