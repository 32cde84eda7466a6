package dev.gatun.bench.mechanism;

import static java.util.Objects.requireNonNull;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.commit.GroupCommit;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Commits from many threads, through group commit and through a plain lock that does the same work. */
final class CommitJob {
    private static final int COMMITS = 1 << 20;
    private static final int TIMED_ONE_IN = 16;
    private static final double GOAL_ALONE = 0.95;

    /** A small table: each change adds an entry, and readers get a copy of the last few. */
    private static final class Ledger {
        private final long[] recent = new long[32];
        private long entries;
        private long publications;
        private volatile long[] published = {};

        void add() {
            recent[(int) (entries % recent.length)] = ++entries;
        }

        Runnable publish() {
            published = recent.clone();
            publications++;
            return () -> {};
        }

        long last() {
            return Arrays.stream(published).max().orElseThrow();
        }
    }

    private final Crew crew;
    private final int threads;
    private final int each;

    private CommitJob(Crew crew, int threads, int commits) {
        this.crew = crew;
        this.threads = threads;
        this.each = Math.ceilDiv(commits, threads * TIMED_ONE_IN) * TIMED_ONE_IN;
    }

    static void measure(Session session) throws Exception {
        for (int threads : List.of(1, 8, 64, 128)) {
            if (session.wants("commits-" + threads)) {
                try (Crew crew = new Crew()) {
                    new CommitJob(crew, threads, session.scaled(COMMITS)).race(session);
                }
            }
        }
    }

    private void race(Session session) throws Exception {
        Rivals rivals = new Rivals(session, "commits-" + threads);
        rivals.add("group commit", () -> run(CommitJob::grouped, null).last());
        int lock =
                rivals.add("ReentrantLock", () -> run(CommitJob::locked, null).last());
        if (rivals.race("%,d commits from %d threads".formatted(threads * each, threads))) {
            double ratio = rivals.ratio(lock);
            double goal = threads == 1 ? GOAL_ALONE : 1;
            session.report().line("ratio %.2fx; goal %sx: %s", ratio, goal, Report.verdict(ratio >= goal));
            describe("group commit", CommitJob::grouped, session.report());
            describe("ReentrantLock", CommitJob::locked, session.report());
        }
    }

    private void describe(String label, Function<Ledger, Runnable> way, Report report) throws Exception {
        long[] nanos = new long[threads * each / TIMED_ONE_IN];
        Ledger ledger = run(way, nanos);
        Arrays.sort(nanos);
        report.line(
                "%s: p99 %,d ns, %.3f commits to a group",
                label, nanos[nanos.length * 99 / 100], (double) ledger.entries / ledger.publications);
    }

    private Ledger run(Function<Ledger, Runnable> way, long @Nullable [] nanos) throws Exception {
        Ledger ledger = new Ledger();
        Runnable commit = way.apply(ledger);
        Crew.Share share = member -> {
            for (int done = 0; done < each; done++) {
                boolean timed = nanos != null && done % TIMED_ONE_IN == 0;
                long start = timed ? System.nanoTime() : 0;
                commit.run();
                if (timed) {
                    requireNonNull(nanos)[(member * each + done) / TIMED_ONE_IN] = System.nanoTime() - start;
                }
            }
        };
        return crew.run(threads, share, () -> ledger);
    }

    private static Runnable grouped(Ledger ledger) {
        GroupCommit commits = new GroupCommit(ledger::publish);
        Runnable change = ledger::add;
        return () -> commits.commit(change);
    }

    private static Runnable locked(Ledger ledger) {
        ReentrantLock lock = new ReentrantLock();
        return () -> {
            Runnable cleanUp;
            lock.lock();
            try {
                ledger.add();
                cleanUp = ledger.publish();
            } finally {
                lock.unlock();
            }
            cleanUp.run();
        };
    }
}
