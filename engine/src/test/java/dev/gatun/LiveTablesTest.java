package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.extend.JavaFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tables that change while they are read. */
class LiveTablesTest extends EngineFixture {
    private static final int WRITERS = 64;
    private static final int READERS = 8;
    private static final int APPENDS = Integer.getInteger("gatun.appends", 25);
    private static final int ROWS_PER_APPEND = 10;

    @Test
    void deletedRowsAreFreedWhenTheirLastQueryEnds() {
        db.sql("CREATE TABLE t AS SELECT n * 10000000000 AS n FROM range(400000) AS r(n)");
        long full = db.memoryUsed();
        try (RowCursor row = db.sql("SELECT count(*) FROM t").cursor()) {
            db.sql("DELETE FROM t WHERE n // 10000000000 % 4 > 0");
            assertThat(db.memoryUsed()).isGreaterThan(full);
            assertThat(row.next()).isTrue();
            assertThat(row.getLong(0)).isEqualTo(400_000);
        }
        assertThat(db.memoryUsed()).isLessThan(full / 3);
        db.sql("DELETE FROM t");
        assertIdleAndUsable(db);
    }

    @Test
    void aDeleteMakesRoomInAFullEngine() {
        Gatun small = open(Gatun.builder().memoryLimit("32MB"));
        String rows = " SELECT n * 10000000000 + n % 2 AS n FROM range(1300000) AS r(n)";
        small.sql("CREATE TABLE t AS" + rows);
        small.sql("INSERT INTO t" + rows);
        assertFails(ErrorCode.OUT_OF_MEMORY, "memory limit", () -> small.sql("INSERT INTO t" + rows));
        small.sql("DELETE FROM t WHERE n % 2 = 0");
        small.sql("INSERT INTO t" + rows);
        assertThat(small.table("t").count()).isEqualTo(2_600_000);
    }

    @Test
    void aDeleteOfLongStringsNeedsLittleRoom() {
        Gatun small = open(Gatun.builder().threads(1).memoryLimit("400MB"));
        small.sql("CREATE TABLE t (n BIGINT, s VARCHAR)");
        for (int part = 0; part < 28; part++) {
            small.sql("INSERT INTO t SELECT n, repeat('x', 100000) || n FROM range(100) AS r(n)");
        }
        long full = small.memoryUsed();
        small.sql("DELETE FROM t WHERE n % 4 = 0");
        assertThat(small.memoryUsed()).isLessThan(full * 7 / 8);
    }

    @Test
    void aFunctionCannotWaitForTheUpdateThatCallsIt() {
        db.sql("CREATE TABLE t AS FROM range(400000) AS r(n)");
        Thread caller = Thread.currentThread();
        CountDownLatch tried = new CountDownLatch(1);
        LongUnaryOperator deleting = n -> {
            if (Thread.currentThread().equals(caller)) {
                await(() -> tried.getCount() == 0);
            } else {
                tried.countDown();
                db.sql("DELETE FROM t");
            }
            return n;
        };
        db.registerFunction("deleting", JavaFunction.ofLong(deleting));
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "a statement that changes it",
                () -> db.sql("UPDATE t SET n = deleting(n)"));
        assertThat(db.table("t").count()).isEqualTo(400_000);
    }

    @Test
    void aRowHasOnlyItsOwnColumns() {
        db.sql("CREATE TABLE t AS SELECT 'a' AS s");
        db.sql("UPDATE t SET s = t::VARCHAR WHERE t = {'s': 'a'}");
        assertThat(rows(db.table("t"))).containsExactly("{'s': a}");
    }

    @Test
    void keysHoldUnderAppendsAndUpdates() {
        db.sql("CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER)");
        try (Appender appender = db.appender("t")) {
            appender.row(1, 1).row(2, 2).flush();
            assertFails(ErrorCode.INVALID_DATA, "(2) twice", appender.row(3, 3).row(2, 4)::flush);
        }
        assertFails(ErrorCode.INVALID_DATA, "(2) twice", () -> db.sql("UPDATE t SET id = 2 WHERE id = 1"));
        db.sql("UPDATE t SET id = id + 1");
        db.sql("DELETE FROM t WHERE id = 3");
        db.sql("INSERT INTO t VALUES (3, 5)");
        assertThat(rows(db.table("t"))).containsExactly("2|1", "3|5");
    }

    /**
     * Each writer appends batches to one table and then notes each in another. Meanwhile one row of every batch is
     * deleted, and each of two threads adds one to another row of it, once.
     */
    @Test
    void noRowIsLostDoubledOrSeenInPart() throws Exception {
        db.sql("CREATE TABLE events (batch BIGINT, part INTEGER, label VARCHAR, first INTEGER, second INTEGER)");
        db.sql("CREATE TABLE notes (batch BIGINT)");
        AtomicLong acknowledged = new AtomicLong();
        AtomicBoolean writing = new AtomicBoolean(true);
        try (ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor();
                ExecutorService platform = Executors.newCachedThreadPool()) {
            List<Future<?>> others = new ArrayList<>();
            for (int reader = 0; reader < READERS; reader++) {
                others.add(platform.submit(() -> repeat(writing, () -> check(acknowledged.get()))));
            }
            List<Future<Long>> changes = Stream.of(
                            "DELETE FROM events WHERE part = 0",
                            "UPDATE events SET first = first + 1 WHERE part = 1 AND first = 0",
                            "UPDATE events SET second = second + 1 WHERE part = 1 AND second = 0")
                    .map(sql -> platform.submit(() ->
                            repeat(writing, () -> db.sql(sql).toList(Long.class).getFirst())))
                    .toList();
            try {
                List<Future<?>> writers = IntStream.range(0, WRITERS)
                        .<Future<?>>mapToObj(writer ->
                                (writer % 2 == 0 ? virtual : platform).submit(() -> write(writer, acknowledged)))
                        .toList();
                for (Future<?> writer : writers) {
                    writer.get();
                }
            } finally {
                writing.set(false);
            }
            for (Future<?> other : others) {
                other.get();
            }
            for (Future<Long> change : changes) {
                assertThat(change.get()).isEqualTo((long) WRITERS * APPENDS);
            }
        }
        long batches = (long) WRITERS * APPENDS;
        assertThat(rows(db.sql("SELECT count(*), count(DISTINCT (batch, part)), sum(first), sum(second) FROM events")))
                .containsExactly("%d|%<d|%d|%<d".formatted(batches * (ROWS_PER_APPEND - 1), batches));
        db.sql("DROP TABLE events");
        db.sql("DROP TABLE notes");
        await(() -> db.memoryUsed() == 0);
    }

    /** Runs once more after the last write, and returns the sum of the answers. */
    private static long repeat(AtomicBoolean writing, LongSupplier work) {
        long sum = 0;
        while (writing.get()) {
            sum += work.getAsLong();
        }
        return sum + work.getAsLong();
    }

    private void write(int writer, AtomicLong acknowledged) {
        try (Appender events = db.appender("events")) {
            for (long batch = (long) writer * APPENDS; batch < (writer + 1L) * APPENDS; batch++) {
                for (int part = 0; part < ROWS_PER_APPEND; part++) {
                    events.row(batch, part, "a label for batch " + batch, 0, 0);
                }
                events.flush();
                db.sql("INSERT INTO notes VALUES (?)", batch);
                acknowledged.incrementAndGet();
            }
        }
    }

    private long check(long acknowledged) {
        record Seen(long broken, long noted, long notedOnly) {}
        Seen seen = db.sql("""
                SELECT count(*) FILTER (parts <> ? OR labels <> parts) AS broken, count(notes.batch) AS noted,
                       count(*) FILTER (parts IS NULL) AS noted_only
                FROM (SELECT batch, count(*) AS parts, count(*) FILTER (label = 'a label for batch ' || batch) AS labels
                      FROM events WHERE part > 0 GROUP BY batch) AS batches
                FULL JOIN notes ON batches.batch = notes.batch""", ROWS_PER_APPEND - 1).toList(Seen.class).getFirst();
        assertThat(seen.broken + seen.notedOnly).as(seen.toString()).isZero();
        assertThat(seen.noted).isGreaterThanOrEqualTo(acknowledged);
        return seen.noted;
    }
}
