package dev.gatun.pipeline;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.Scratch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of each part in turn, in order. No task reads a part until all have finished the one before, so a part
 * may depend on what the earlier ones did.
 */
public record Append(List<? extends Source> parts) implements Source {
    @Override
    public List<Pipeline<?>> streamsFrom() {
        return parts.stream().flatMap(part -> part.streamsFrom().stream()).toList();
    }

    @Override
    public List<Pipeline<?>> waitsFor() {
        return parts.stream().flatMap(part -> part.waitsFor().stream()).toList();
    }

    @Override
    public Scan begin(Run run) {
        Turns turns = new Turns();
        try {
            parts.forEach(part -> turns.scans.add(part.begin(run)));
        } catch (RuntimeException | Error failure) {
            turns.close();
            throw failure;
        }
        turns.tasks = turns.scans.stream().mapToInt(Scan::parallelism).max().orElse(1);
        return turns;
    }

    /** A part with a parallelism of n is read by the first n tasks. */
    private static final class Turns implements Scan {
        /** The present part and those after it. */
        private final ArrayDeque<Scan> scans = new ArrayDeque<>();

        private final List<PartReader> waiting = new ArrayList<>();
        private int tasks;
        private int part;
        private int finishedTasks;

        /** What is added to the present part's positions, and where its chunks have reached. */
        private long start;

        private long end;

        @Override
        public int parallelism() {
            return tasks;
        }

        @Override
        public Reader open(int task, Runnable wake) {
            return new PartReader(this, task, wake);
        }

        @Override
        public synchronized void close() {
            Cleanup.all(scans.stream().<Runnable>map(scan -> scan::close).toArray(Runnable[]::new));
        }

        /** Opens the present part for {@code reader} and returns null, or says why not. */
        synchronized Pull.@Nullable Pause enter(PartReader reader) {
            if (scans.isEmpty()) {
                return Pull.Pause.FINISHED;
            }
            if (reader.lastPart == part || reader.task >= scans.element().parallelism()) {
                if (!waiting.contains(reader)) {
                    waiting.add(reader);
                }
                return Pull.Pause.BLOCKED;
            }
            reader.lastPart = part;
            reader.start = start;
            reader.open = scans.element().open(reader.task, reader.wake);
            return null;
        }

        synchronized void leave(long reached) {
            end = Math.max(end, reached);
            if (++finishedTasks == scans.element().parallelism()) {
                finishedTasks = 0;
                start = end;
                part++;
                scans.remove().close();
                waiting.forEach(reader -> reader.wake.run());
                waiting.clear();
            }
        }
    }

    private static final class PartReader implements Reader {
        private final Turns turns;
        private final int task;
        private final Runnable wake;
        private @Nullable Reader open;
        private int lastPart = -1;
        private long start;
        private long reached;

        /** The position of the chunk that has had rows and no end, or -1. */
        private long unended = -1;

        private boolean exhausted;

        PartReader(Turns turns, int task, Runnable wake) {
            this.turns = turns;
            this.task = task;
            this.wake = wake;
        }

        @Override
        public Pull next(Scratch scratch) {
            while (true) {
                if (exhausted) {
                    exhausted = false;
                    scratch.reset();
                    close();
                    turns.leave(reached);
                }
                Pull.Pause pause = open == null ? turns.enter(this) : null;
                Pull pull =
                        pause != null ? pause : renumber(requireNonNull(open).next(scratch));
                if (pull != null) {
                    return pull;
                }
            }
        }

        @Override
        public void close() {
            Reader reader = open;
            open = null;
            if (reader != null) {
                reader.close();
            }
        }

        private @Nullable Pull renumber(Pull pull) {
            return switch (pull) {
                case Pull.Rows rows -> {
                    unended = start + rows.position();
                    yield new Pull.Rows(rows.batch(), unended);
                }
                case Pull.ChunkEnd chunk -> end(start + chunk.position(), start + chunk.next());
                case Pull.Pause.BLOCKED -> pull;
                case Pull.Pause.FINISHED -> {
                    exhausted = true;
                    // A part with one task need not end its chunk.
                    yield unended < 0 ? null : end(unended, unended + 1);
                }
            };
        }

        private Pull end(long position, long next) {
            unended = -1;
            reached = next;
            return new Pull.ChunkEnd(position, next);
        }
    }
}
