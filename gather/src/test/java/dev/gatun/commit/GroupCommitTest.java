package dev.gatun.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupCommitTest {
    private final List<List<Integer>> groups = new ArrayList<>();
    private final List<Integer> applied = new ArrayList<>();
    private final GroupCommit commits = new GroupCommit(() -> {
        groups.add(List.copyOf(applied));
        applied.clear();
        return () -> {};
    });

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thoseWhoWaitArePublishedTogetherAndFailAlone(boolean virtual) throws InterruptedException {
        Thread.Builder builder = virtual ? Thread.ofVirtual() : Thread.ofPlatform();
        Map<Integer, String> outcomes = new ConcurrentHashMap<>();
        List<Thread> waiting = new ArrayList<>();
        commits.commit(() -> {
            applied.add(0);
            for (int number : List.of(1, 2, 3, 4)) {
                waiting.add(builder.start(() -> outcomes.put(number, commit(number))));
                while (waiting.getLast().getState() != Thread.State.WAITING) {
                    LockSupport.parkNanos(100_000);
                }
            }
            waiting.get(0).interrupt();
            waiting.get(2).interrupt();
        });
        for (Thread thread : waiting) {
            thread.join();
        }
        assertThat(groups).containsExactly(List.of(0), List.of(1, 3, 4));
        assertThat(outcomes).isEqualTo(Map.of(1, "interrupted", 2, "refused", 3, "interrupted", 4, "done"));
    }

    @Test
    void aSnapshotKeepsItsValuesAndPutsOffLaterCleanUps() {
        Timeline timeline = new Timeline();
        Timeline.Cell<Integer> cell = timeline.new Cell<>(0);
        AtomicInteger cleaned = new AtomicInteger();
        Runnable increment = () -> {
            cell.set(cell.latest() + 1);
            timeline.retire(cleaned::incrementAndGet);
        };
        timeline.commit(increment);
        try (Timeline.Snapshot first = timeline.snapshot()) {
            IntStream.range(0, 100_000).forEach(_ -> timeline.commit(increment));
            try (Timeline.Snapshot second = timeline.snapshot()) {
                assertThat(List.of(cell.at(first), cell.at(second))).containsExactly(1, 100_001);
            }
            assertThat(cleaned).hasValue(1);
        }
        assertThat(cleaned).hasValue(100_001);
    }

    @Test
    void aFailedCleanUpHarmsNoCommit() throws InterruptedException {
        Timeline timeline = new Timeline();
        List<String> events = new ArrayList<>();
        Runnable failing = () -> {
            throw new IllegalStateException("reported");
        };
        Thread.ofPlatform()
                .uncaughtExceptionHandler((_, failure) -> events.add(failure.getMessage()))
                .start(() -> {
                    timeline.commit(() -> timeline.retire(failing));
                    timeline.commit(() -> timeline.retire(() -> events.add("cleaned")));
                })
                .join();
        assertThat(events).containsExactly("reported", "cleaned");
    }

    private String commit(int number) {
        try {
            commits.commit(() -> {
                if (number == 2) {
                    throw new IllegalStateException("refused");
                }
                applied.add(number);
            });
            return Thread.interrupted() ? "interrupted" : "done";
        } catch (IllegalStateException failure) {
            return failure.getMessage();
        }
    }
}
