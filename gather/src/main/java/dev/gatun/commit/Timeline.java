package dev.gatun.commit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Cells that change in commits, and snapshots that read them all as of one moment. A commit costs the same however
 * many cells and snapshots there are, and neither side waits for the other. Thread-safe.
 */
public final class Timeline {
    private final GroupCommit commits = new GroupCommit(this::publish);
    private volatile Snapshot present = new Snapshot(0, 1);

    /** As {@link GroupCommit#commit}. Only {@code change} may set cells and retire things. */
    public void commit(Runnable change) {
        commits.commit(change);
    }

    /** Runs {@code cleanUp} once no snapshot from before this commit is left, on whichever thread ends the last. */
    public void retire(Runnable cleanUp) {
        present.retired.add(cleanUp);
    }

    /** All that has been committed. It puts off every later clean-up, so retain what you need and close it soon. */
    public Snapshot snapshot() {
        // A commit may replace and end the snapshot between the read and the hold.
        Snapshot snapshot = present;
        while (snapshot.holders.getAndUpdate(count -> count > 0 ? count + 1 : 0) == 0) {
            snapshot = present;
        }
        return snapshot;
    }

    private Runnable publish() {
        Snapshot past = present;
        // Held by this timeline and by the snapshot before it, so that snapshots end in order.
        past.next = new Snapshot(past.number + 1, 2);
        present = past.next;
        return past::close;
    }

    /** The moment between two commits. Whoever takes it closes it once. */
    public static final class Snapshot implements AutoCloseable {
        private final long number;
        private final AtomicInteger holders;
        private final List<Runnable> retired = new ArrayList<>(2);
        private @Nullable Snapshot next;

        private Snapshot(long number, int holders) {
            this.number = number;
            this.holders = new AtomicInteger(holders);
        }

        @Override
        public void close() {
            for (Snapshot ended = this; ended != null && ended.holders.decrementAndGet() == 0; ended = ended.end()) {
                ended.retired.forEach(Snapshot::cleanUp);
            }
        }

        /** A failure is no concern of whoever ends the snapshot, and must not keep the later ones from ending. */
        private static void cleanUp(Runnable cleanUp) {
            try {
                cleanUp.run();
            } catch (RuntimeException failure) {
                Thread thread = Thread.currentThread();
                thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
            }
        }

        /** Unlinked, since a dead snapshot in the old generation would keep all later ones from being collected. */
        private @Nullable Snapshot end() {
            Snapshot later = next;
            next = null;
            return later;
        }
    }

    /** A value, with its earlier ones for as long as a snapshot may ask for them. */
    public final class Cell<T> {
        private volatile Link<T> latest;

        /** {@code first} is its value in every snapshot until it is set. */
        public Cell(T first) {
            latest = new Link<>(first, 0, null);
        }

        public T at(Snapshot snapshot) {
            Link<T> link = latest;
            while (link.since > snapshot.number) {
                link = requireNonNull(link.earlier);
            }
            return link.value;
        }

        /** Which may be yet to be published. */
        public T latest() {
            return latest.value;
        }

        public void set(T value) {
            Link<T> link = new Link<>(value, present.number + 1, latest);
            retire(() -> link.earlier = null);
            latest = link;
        }
    }

    private static final class Link<T> {
        private final T value;
        private final long since;
        private @Nullable Link<T> earlier;

        Link(T value, long since, @Nullable Link<T> earlier) {
            this.value = value;
            this.since = since;
            this.earlier = earlier;
        }
    }
}
