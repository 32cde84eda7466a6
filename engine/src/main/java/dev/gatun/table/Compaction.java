package dev.gatun.table;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Scratch;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkSink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which of a table's chunks to encode again, and when: small neighbours, and those with many deleted rows. */
final class Compaction {
    /** The chunks from {@code start} up to {@code end}. */
    private record Span(int start, int end) {}

    /** A chunk is loose below this fraction of a full one, and small below the next. */
    private static final int LOOSE_FRACTION = 2;

    private static final int SMALL_FRACTION = 8;
    /** A chunk is wasteful once this fraction of its rows is deleted. */
    private static final int WASTEFUL_FRACTION = 16;

    private static final int SHORTEST_TAIL = 8;
    /** From here on appenders compact too, since they outrun the background thread. */
    private static final int LONGEST_TAIL = 4096;
    /** A step needs room for what it makes, which is at most about so many full chunks. */
    private static final int CHUNKS_PER_STEP = 4;

    private final MemoryTable table;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    /** Appenders wait here for each other's steps, but never for a DELETE or UPDATE. */
    private final ReentrantLock stepping = new ReentrantLock();

    Compaction(MemoryTable table) {
        this.table = table;
    }

    /** The rows of one load, with each run of small chunks joined. A selective filter leaves many. */
    List<Chunk> joinSmall(List<Chunk> chunks, Runner runner, Scratch holder) {
        List<Chunk> result = new ArrayList<>();
        for (int start = 0, end; start < chunks.size(); start = end) {
            end = Math.max(start + 1, runEnd(chunks, start, chunk -> isBelow(chunk, SMALL_FRACTION)));
            List<Chunk> run = chunks.subList(start, end);
            result.addAll(run.size() > 1 ? Reencoding.of(run, table.sink(), runner, holder) : run);
        }
        return result;
    }

    /** Whether these rows would be better off in other chunks. A bulk load has joined its own. */
    boolean isTrickle(List<Chunk> added) {
        int fraction = added.size() == 1 ? LOOSE_FRACTION : SMALL_FRACTION;
        return runEnd(added, 0, chunk -> isBelow(chunk, fraction)) == added.size();
    }

    int looseTail(List<Chunk> chunks) {
        return runEnd(chunks.reversed(), 0, chunk -> isBelow(chunk, LOOSE_FRACTION));
    }

    void afterAppend() {
        if (table.latest().looseTail() > LONGEST_TAIL) {
            stepUnlessRewriting(LONGEST_TAIL);
        }
        if (table.latest().looseTail() >= SHORTEST_TAIL) {
            schedule();
        }
    }

    /** The caller has the table's turn. A stream of rewrites would keep the background thread out. */
    void afterRewrite() {
        boolean goOn = step();
        while (goOn && table.latest().chunks().stream().anyMatch(Compaction::isWasteful)) {
            goOn = step();
        }
    }

    private void schedule() {
        if (!scheduled.get() && !scheduled.getAndSet(true)) {
            table.storage().compactor().soon(table, this::inBackground);
        }
    }

    private void inBackground() {
        scheduled.set(false);
        if (stepUnlessRewriting(-1)) {
            schedule();
        }
    }

    /** Returns whether there may be more to do. */
    private boolean stepUnlessRewriting(int tailToLeave) {
        stepping.lock();
        try {
            if (table.latest().looseTail() <= tailToLeave || !table.turns().tryTake()) {
                return true;
            }
            try {
                return step();
            } finally {
                table.turns().end();
            }
        } finally {
            stepping.unlock();
        }
    }

    /** Returns whether it changed anything. */
    private boolean step() {
        List<Chunk> chunks = table.latest().chunks();
        Span span = choose(chunks);
        if (span == null) {
            return false;
        }
        Storage storage = table.storage();
        try (Load load = new Load(table);
                Scratch holder = new Scratch(storage.pool())) {
            List<Chunk> old = chunks.subList(span.start, span.end);
            load.commit(
                    span.start,
                    span.end,
                    Reencoding.of(old, table.sink(), storage.compactor().runner(), holder));
            return true;
        } catch (GatunException _) {
            // Memory is short, or the engine has closed. The rows stay as they are until the next change.
            return false;
        }
    }

    private @Nullable Span choose(List<Chunk> chunks) {
        for (int start = 0, end; start < chunks.size(); start = Math.max(start + 1, end)) {
            end = runEnd(chunks, start, chunk -> isBelow(chunk, LOOSE_FRACTION) || isWasteful(chunk));
            List<Chunk> run = chunks.subList(start, end);
            if (run.stream().anyMatch(Compaction::isWasteful)
                    || TableVersion.rowsOf(run) >= table.sink().chunkRows()
                    || (run.size() > 1 && end < chunks.size())) {
                return new Span(start, start + stepLength(run));
            }
            if (end == chunks.size()) {
                int length = ripeTail(run);
                int first = end - length;
                return length >= SHORTEST_TAIL ? new Span(first, first + stepLength(chunks.subList(first, end))) : null;
            }
        }
        return null;
    }

    private int stepLength(List<Chunk> run) {
        long rows = (long) CHUNKS_PER_STEP * table.sink().chunkRows();
        long textBytes = CHUNKS_PER_STEP * ChunkSink.MOST_BYTES;
        for (int length = 0; length < run.size(); length++) {
            rows -= run.get(length).liveRows();
            textBytes -= run.get(length).textBytes();
            if (rows < 0 || textBytes < 0) {
                return Math.max(1, length);
            }
        }
        return run.size();
    }

    /** A chunk takes part only once as many rows have come after it, so a row is rewritten a logarithmic number of times. */
    private static int ripeTail(List<Chunk> tail) {
        int length = 0;
        long rowsAfter = 0;
        for (int index = tail.size() - 1; index >= 0; index--) {
            length = tail.get(index).liveRows() <= rowsAfter ? tail.size() - index : length;
            rowsAfter += tail.get(index).liveRows();
        }
        return length;
    }

    private static int runEnd(List<Chunk> chunks, int start, Predicate<Chunk> test) {
        int end = start;
        while (end < chunks.size() && test.test(chunks.get(end))) {
            end++;
        }
        return end;
    }

    private boolean isBelow(Chunk chunk, int fraction) {
        return chunk.liveRows() < table.sink().chunkRows() / fraction
                && chunk.textBytes() < ChunkSink.MOST_BYTES / fraction;
    }

    private static boolean isWasteful(Chunk chunk) {
        return chunk.rows() - chunk.liveRows() > chunk.rows() / WASTEFUL_FRACTION;
    }
}
