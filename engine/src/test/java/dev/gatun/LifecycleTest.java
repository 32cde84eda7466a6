package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest extends EngineFixture {
    private static final String NEVER_DONE = "SELECT max(n % 1001) FROM " + ENDLESS;

    @Test
    void limitStopsAHugeScan() {
        assertThat(rows(db.sql("SELECT n FROM " + ENDLESS + " WHERE n % 100000 = 0 LIMIT 2 OFFSET 1")))
                .containsExactly("200000", "300000");
        assertIdleAndUsable(db);
    }

    @Test
    void timeoutStopsAQuery() {
        Gatun hasty = open(Gatun.builder().threads(2).timeout(Duration.ofSeconds(1)));
        assertFails(ErrorCode.TIMEOUT, "1000 ms", hasty.sql(NEVER_DONE)::execute);
        assertIdleAndUsable(hasty);
    }

    @Test
    void interruptCancelsAQueryAndStaysSet() {
        Thread caller = Thread.currentThread();
        Thread.ofPlatform().start(() -> {
            await(() -> db.memoryUsed() > 0);
            caller.interrupt();
        });
        assertFails(ErrorCode.CANCELLED, "interrupted", db.sql(NEVER_DONE)::execute);
        assertThat(Thread.interrupted()).isTrue();
        assertIdleAndUsable(db);
    }

    @Test
    void anotherThreadMayCloseAResult() throws InterruptedException {
        RowCursor cursor = db.sql(NEVER_DONE).cursor();
        Thread closer = Thread.ofPlatform().start(() -> {
            LockSupport.parkNanos(50_000_000);
            cursor.close();
        });
        assertFails(ErrorCode.CLOSED, "result is closed", cursor::next);
        closer.join();
        assertIdleAndUsable(db);
    }

    @Test
    void anotherThreadMayCloseTheEngine() throws InterruptedException {
        Thread closer = Thread.ofPlatform().start(() -> {
            await(() -> db.memoryUsed() > 0);
            db.close();
        });
        assertFails(ErrorCode.CLOSED, "engine is closed", db.sql(NEVER_DONE)::execute);
        closer.join();
    }

    @Test
    void batchesOutliveTheEngineAndAllElseIsRefused() throws IOException {
        DataFrame numbers = db.sql("SELECT n FROM " + ENDLESS);
        try (ArrowReader reader = numbers.toArrow(allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            db.close();
            db.close();
            assertThat(((BigIntVector) reader.getVectorSchemaRoot().getVector("n")).get(9))
                    .isEqualTo(10);
            assertFails(ErrorCode.CLOSED, "engine is closed", reader::loadNextBatch);
        }
        assertFails(ErrorCode.CLOSED, "engine is closed", numbers::count);
        assertFails(ErrorCode.CLOSED, "engine is closed", numbers::schema);
        assertFails(ErrorCode.CLOSED, "engine is closed", () -> db.sql("SET TimeZone = 'UTC'"));
        assertFails(ErrorCode.CLOSED, "engine is closed", () -> db.unregister("t"));
        NumberReader late = NumberReader.of(allocator, new long[1]);
        assertFails(ErrorCode.CLOSED, "engine is closed", () -> db.register("t", late));
        NumberReader later = NumberReader.of(allocator, new long[1]);
        assertFails(ErrorCode.CLOSED, "engine is closed", () -> db.stream(later));
        assertThat(List.of(late.closes.get(), later.closes.get())).containsOnly(1);
    }

    @Test
    void theMemoryLimitFailsOnlyTheQuery() {
        Gatun small = open(Gatun.builder().threads(2).memoryLimit("8MB"));
        for (String clause : List.of("GROUP BY n", "ORDER BY n DESC")) {
            DataFrame greedy = small.sql("SELECT n FROM " + ENDLESS + " " + clause);
            assertFails(ErrorCode.OUT_OF_MEMORY, "memory limit", greedy::execute);
            assertIdleAndUsable(small);
        }
    }

    @Test
    void overflowFailsOnlyTheQuery() {
        assertFails(ErrorCode.OVERFLOW, "", db.sql("SELECT n * 92233720368547 FROM " + ENDLESS)::execute);
        assertIdleAndUsable(db);
    }

    @Test
    void manyThreadsQueryATableThatIsBeingReplaced() throws InterruptedException, ExecutionException {
        Runnable replace = () -> db.register(
                "t", NumberReader.of(allocator, LongStream.range(0, 20_000).toArray()));
        replace.run();
        try (ExecutorService callers = Executors.newFixedThreadPool(8)) {
            List<Future<?>> calls = new ArrayList<>();
            for (int call = 1; call <= 200; call++) {
                long bound = call * 100L;
                calls.add(callers.submit(() -> assertThat(db.sql(
                                        "SELECT sum(s) FROM (SELECT sum(n) s FROM t WHERE n < ? GROUP BY n % 10) g",
                                        bound)
                                .toList(Long.class))
                        .containsExactly(bound * (bound - 1) / 2)));
                calls.add(callers.submit(replace));
            }
            for (Future<?> call : calls) {
                call.get();
            }
        }
        assertThat(db.unregister("t")).isTrue();
        assertIdleAndUsable(db);
    }

    @Test
    void aTinyQueryStartsNoWorker() {
        Set<Thread> before = workers();
        db.register("t", NumberReader.of(allocator, new long[] {3, 1, 3}));
        assertThat(rows(db.sql("SELECT n, count(*) FROM t GROUP BY n ORDER BY n")))
                .containsExactly("1|1", "3|2");
        assertThat(workers()).isSubsetOf(before);
        db.sql("SELECT n % 3 FROM generate_series(1, 2000000) AS t(n)").execute();
        assertThat(workers()).hasSizeGreaterThan(before.size());
        db.close();
        assertThat(workers()).isSubsetOf(before);
    }

    @Test
    void settingsAreChecked(@TempDir Path folder) {
        Gatun.Builder builder = Gatun.builder();
        assertFails(ErrorCode.INVALID_ARGUMENT, "threads", () -> builder.threads(0));
        assertFails(ErrorCode.INVALID_ARGUMENT, "threads", () -> builder.threads(Integer.MAX_VALUE));
        assertFails(ErrorCode.INVALID_ARGUMENT, "batchRows", () -> builder.batchRows(0));
        assertFails(ErrorCode.INVALID_ARGUMENT, "timeout", () -> builder.timeout(Duration.ZERO));
        assertFails(ErrorCode.INVALID_ARGUMENT, "512MB", () -> builder.memoryLimit("lots"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "memory limit", () -> builder.memoryLimit("0MB"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "absent", () -> builder.tempDirectory(folder.resolve("absent")));
        assertThat(open(builder.tempDirectory(folder)).tempDirectory()).isEqualTo(folder);
        assertThat(open(builder.memoryLimit("1.5 gib")).memoryLimit()).isEqualTo(3L << 29);
        assertThat(open(builder.memoryLimit("512MB")).memoryLimit()).isEqualTo(512_000_000);
        assertThat(Sizes.defaultLimit(10_000L << 20, 2_000L << 20)).isEqualTo(7_000L << 20);
        assertThat(Sizes.defaultLimit(512L << 20, Long.MAX_VALUE)).isEqualTo(64L << 20);
    }

    private static Set<Thread> workers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("gatun-worker"))
                .collect(Collectors.toSet());
    }
}
