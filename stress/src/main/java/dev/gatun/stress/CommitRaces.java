package dev.gatun.stress;

import dev.gatun.commit.GroupCommit;
import dev.gatun.commit.Timeline;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The races among committers, and between them and readers. Any outcome not listed is forbidden. */
public final class CommitRaces {
    private CommitRaces() {}

    @JCStressTest
    @Description("Each commit is applied once and is visible when it returns, even while the lock is held up")
    @Outcome(id = "4 seen", expect = Expect.ACCEPTABLE)
    @State
    public static class NoCommitIsLost {
        private final Counter counter = new Counter();

        @Actor
        public void slow() {
            counter.increment(1000);
            counter.increment(0);
        }

        @Actor
        public void quick() {
            counter.increment(0);
            counter.increment(1000);
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = counter.outcome();
        }
    }

    @JCStressTest
    @Description("A snapshot has both cells of a commit or neither, and nothing that it has is cleaned up")
    @Outcome(
            id = {"0 0 alive", "1 1 alive", "2 2 alive"},
            expect = Expect.ACCEPTABLE)
    @State
    public static class SnapshotIsWhole {
        private final Timeline timeline = new Timeline();
        private final Timeline.Cell<Integer> first = timeline.new Cell<>(0);
        private final Timeline.Cell<Integer> second = timeline.new Cell<>(0);
        private volatile int cleanedUpTo = -1;

        @Actor
        public void writer() {
            timeline.commit(this::advance);
            timeline.commit(this::advance);
        }

        @Actor
        public void reader(L_Result result) {
            try (Timeline.Snapshot snapshot = timeline.snapshot()) {
                int value = first.at(snapshot);
                result.r1 = value + " " + second.at(snapshot) + (cleanedUpTo < value ? " alive" : " freed");
            }
        }

        private void advance() {
            int old = first.latest();
            first.set(old + 1);
            second.set(old + 1);
            timeline.retire(() -> cleanedUpTo = old);
        }
    }

    private static final class Counter {
        private int applied;
        private volatile int published;
        private volatile boolean unseen;
        private final GroupCommit commits = new GroupCommit(() -> {
            published = applied;
            return () -> {};
        });

        /** @param pauses enough of them make the other thread queue */
        void increment(int pauses) {
            int[] mine = new int[1];
            commits.commit(() -> {
                mine[0] = ++applied;
                for (int pause = 0; pause < pauses; pause++) {
                    Thread.onSpinWait();
                }
            });
            if (mine[0] == 0 || published < mine[0]) {
                unseen = true;
            }
        }

        String outcome() {
            return published + (unseen ? " unseen" : " seen");
        }
    }
}
