package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In-memory tables through the public API: what goes in comes out, statements are atomic, and memory returns. */
class MemoryTablesTest extends EngineFixture {
    private static final List<String> EVERY_TYPE = List.of(
            "n % 3 = 0",
            "(n % 256 - 128)::TINYINT",
            "(n % 256)::UTINYINT",
            "(n * 7 - 32768)::SMALLINT",
            "(65535 - n)::USMALLINT",
            "(CASE n % 2 WHEN 0 THEN -2147483648 + n ELSE 2147483647 END)::INTEGER",
            "(4294967295 - n)::UINTEGER",
            "CASE WHEN n < 4000 THEN n WHEN n % 2 = 0 THEN -9223372036854775807 - 1 ELSE 9223372036854775807 END",
            "(CASE WHEN n < 4000 THEN n ELSE 18446744073709551615 - n END)::UBIGINT",
            "(n * 0.01 - 1)::DECIMAL(9,2)",
            "CASE WHEN n < 4000 THEN -n ELSE 99999999999999999999999999999999999999 * (n % 3 - 1) END",
            "7::DECIMAL(38,5)",
            "(CASE n % 5 WHEN 0 THEN 'nan' WHEN 1 THEN '-inf' WHEN 2 THEN '-0.0' ELSE n::VARCHAR END)::FLOAT",
            "(CASE n % 5 WHEN 0 THEN 'nan' WHEN 1 THEN 'inf' WHEN 2 THEN '-0.0' ELSE n::VARCHAR END)::DOUBLE",
            "DATE '1969-01-01' + n::INTEGER",
            "('12:00:' || (n % 50 + 10))::TIME",
            "('2024-02-29 12:00:' || (n % 50 + 10))::TIMESTAMP",
            "('1970-01-01 00:00:' || (n % 50 + 10))::TIMESTAMPTZ",
            "((n % 5 - 2) || ' months')::INTERVAL",
            "(n || ' days 3 seconds')::INTERVAL",
            "repeat('é', (n % 20)::INTEGER)",
            "repeat('x', (n % 200)::INTEGER) || n",
            "CASE WHEN n < 4000 THEN 'early' ELSE 'late ' || n END",
            "('b' || n)::BLOB",
            "NULL::VARCHAR",
            "NULL::BOOLEAN");

    @ParameterizedTest
    @CsvSource({"8192, 1GB, false", "1024, 16MB, true", "100, 16MB, false", "100, 1GB, true"})
    void everyTypeComesBackAsItWent(int batchRows, String limit, boolean nulls) {
        Gatun engine = open(Gatun.builder().threads(3).batchRows(batchRows).memoryLimit(limit));
        String columns = IntStream.range(0, EVERY_TYPE.size())
                .mapToObj(index -> (nulls
                                ? "CASE WHEN n % 7 > 0 AND n // 1500 <> 1 THEN " + EVERY_TYPE.get(index) + " END"
                                : EVERY_TYPE.get(index))
                        + " AS c" + index)
                .collect(Collectors.joining(", "));
        engine.sql("CREATE VIEW source AS SELECT n, " + columns + " FROM range(6000) AS r(n)");
        engine.sql("CREATE TABLE t AS FROM source WHERE n < 5900");
        for (int start = 5900; start < 6000; start += 5) {
            engine.sql("INSERT INTO t FROM source WHERE n >= $1 AND n < $1 + 5", start);
        }
        assertThat(engine.table("t").schema()).isEqualTo(engine.table("source").schema());
        assertThat(rows(engine.table("t"))).isEqualTo(rows(engine.table("source")));
        assertThat(rows(engine.sql("FROM t WHERE n % 97 = 5")))
                .isEqualTo(rows(engine.sql("FROM source WHERE n % 97 = 5")));
        engine.sql("DROP TABLE t");
        assertIdleAndUsable(engine);
    }

    @Test
    void aParallelLoadKeepsTheOrderOfItsSource() {
        assertThat(rows(db.sql("CREATE TABLE t AS FROM range(600000) AS r(n) WHERE n % 3 = 0")))
                .containsExactly("200000");
        assertThat(db.table("t").toList(Long.class))
                .isEqualTo(LongStream.range(0, 200_000).map(n -> 3 * n).boxed().toList());
    }

    @Test
    void narrowAndRepetitiveColumnsTakeLittleMemory() {
        db.sql("""
                CREATE TABLE t AS SELECT (n % 200)::DECIMAL(38,0) AS a, 'a long and often repeated text ' || n % 9 AS b, 5 AS c
                FROM range(200000) AS r(n)""");
        assertThat(db.memoryUsed()).isBetween(400_000L, 600_000L);
    }

    @Test
    void aRunningQueryKeepsItsVersionAndThenFreesIt() {
        db.sql("CREATE TABLE t AS FROM range(300000) AS r(n)");
        try (RowCursor row = db.sql("SELECT count(*) FROM t").cursor()) {
            db.sql("INSERT INTO t FROM t");
            assertThat(db.table("t").count()).isEqualTo(600_000);
            db.sql("DROP TABLE t");
            assertThat(row.next()).isTrue();
            assertThat(row.getLong(0)).isEqualTo(300_000);
        }
        assertIdleAndUsable(db);
    }

    @Test
    void aScanThatStartsLateSeesTheSameVersion() {
        String query =
                "SELECT count(*), count(b.n) FROM t AS a LEFT JOIN (SELECT n FROM t GROUP BY n) AS b ON a.n = b.n";
        // With one thread, nothing runs until the first row is asked for, and the outer scan begins last.
        Gatun serial = open(Gatun.builder().threads(1));
        serial.sql("CREATE TABLE t AS FROM range(1000) AS r(n)");
        try (RowCursor row = serial.sql(query).cursor()) {
            serial.sql("INSERT INTO t VALUES (1), (-1)");
            assertThat(row.next()).isTrue();
            assertThat(List.of(row.getLong(0), row.getLong(1))).containsOnly(1000L);
        }
    }

    @Test
    void aFailedStatementChangesNothing() {
        db.sql("CREATE TABLE t (n BIGINT NOT NULL, s VARCHAR)");
        db.sql("INSERT INTO t VALUES (1, 'one')");
        long before = db.memoryUsed();
        String numbers = " AS n, 'a string that is new, number ' || i % 1000 FROM range(200000) AS r(i)";
        assertFails(
                ErrorCode.INVALID_DATA, "NOT NULL", () -> db.sql("INSERT INTO t SELECT nullif(i, 199999)" + numbers));
        String failing = " SELECT (CASE WHEN i < 199999 THEN '1' ELSE 'x' END)::BIGINT" + numbers;
        assertFails(ErrorCode.CONVERSION, "x", () -> db.sql("INSERT INTO t" + failing));
        assertFails(ErrorCode.CONVERSION, "x", () -> db.sql("CREATE OR REPLACE TABLE t AS" + failing));
        assertThat(rows(db.table("t"))).containsExactly("1|one");
        assertThat(db.memoryUsed()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2MB", "5MB", "50MB"})
    void aLoadPastTheMemoryLimitIsRefused(String limit) {
        Gatun small = open(Gatun.builder().threads(2).memoryLimit(limit));
        String endless = " SELECT n, repeat('x', 40) || n AS s, 'k' || n % 500 AS k FROM " + ENDLESS;
        assertFails(ErrorCode.OUT_OF_MEMORY, "memory limit", () -> small.sql("CREATE TABLE t AS" + endless));
        assertIdleAndUsable(small);
        small.sql("CREATE TABLE t AS SELECT 1::BIGINT AS n, 's' AS s, 'k' AS k");
        long before = small.memoryUsed();
        assertFails(ErrorCode.OUT_OF_MEMORY, "memory limit", () -> small.sql("INSERT INTO t" + endless));
        assertThat(rows(small.table("t"))).containsExactly("1|s|k");
        assertThat(small.memoryUsed()).isEqualTo(before);
    }

    @Test
    void aLoadEndsOnATimeoutAnInterruptOrTheEnginesClose() throws InterruptedException {
        String load = "CREATE TABLE t AS SELECT 'k' || n % 5 AS k FROM " + ENDLESS;
        Gatun hurried = open(Gatun.builder().timeout(Duration.ofMillis(200)));
        assertFails(ErrorCode.TIMEOUT, "timeout", () -> hurried.sql(load));
        assertThat(hurried.memoryUsed()).isZero();

        assertThat(stopLoad(load, Thread::interrupt)).isEqualTo(ErrorCode.CANCELLED);
        assertFails(ErrorCode.NOT_FOUND, "\"t\"", () -> db.table("t"));
        assertIdleAndUsable(db);
        assertThat(stopLoad(load, _ -> db.close())).isEqualTo(ErrorCode.CLOSED);
    }

    @Test
    void concurrentInsertsLoseNothingAndAreSeenWhole() {
        db.sql("CREATE TABLE t (n BIGINT, s VARCHAR)");
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            IntStream.range(0, 400)
                    .mapToObj(n -> CompletableFuture.runAsync(
                            () -> {
                                db.sql("INSERT INTO t VALUES ($1, 'value ' || $1), (-$1, 'value ' || $1)", n);
                                assertThat(rows(db.sql("SELECT sum(n), count(*) % 2 FROM t")))
                                        .containsExactly("0|0");
                            },
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(rows(db.sql("SELECT count(*), sum(abs(n)) FROM t WHERE s = 'value ' || abs(n)")))
                .containsExactly("800|159600");
    }

    @Test
    void manySingleRowsTakeLittleMemory() {
        db.sql("CREATE TABLE t (n INTEGER, s VARCHAR)");
        for (int n = 0; n < 10_000; n++) {
            db.sql("INSERT INTO t VALUES (?, ?)", n, "k" + n % 10);
        }
        assertThat(db.sql("SELECT n FROM t WHERE s = 'k' || n % 10").toList(Integer.class))
                .isEqualTo(IntStream.range(0, 10_000).boxed().toList());
        assertThat(db.memoryUsed()).isLessThan(60_000);
    }

    @Test
    void onlyCreatedTablesTakeRows() {
        db.register("given", NumberReader.of(allocator, new long[] {1, 2}));
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "cannot change the rows of \"given\"",
                () -> db.sql("INSERT INTO given VALUES (3)"));
        db.sql("CREATE OR REPLACE TABLE given AS FROM given WHERE n > ?", 1);
        assertThat(allocator.getAllocatedMemory()).isZero();
        assertThat(rows(db.sql("INSERT INTO given VALUES (3)"))).containsExactly("1");
        assertThat(rows(db.table("given"))).containsExactly("2", "3");
    }

    @Test
    void aCachedFrameRunsOnceAndIsHeldUntilReleased() {
        DataFrame cached = db.stream(NumberReader.of(allocator, new long[] {3, 1}, new long[] {2}))
                .cache();
        DataFrame derived = cached.filter("n > 1");
        assertThat(rows(cached)).containsExactly("3", "1", "2");
        derived.uncache();
        assertThat(rows(derived)).containsExactly("3", "2");
        try (RowCursor row = derived.cursor()) {
            cached.uncache();
            cached.uncache();
            assertThat(row.next()).isTrue();
            assertThat(row.getLong(0)).isEqualTo(3);
        }
        assertFails(ErrorCode.CLOSED, "released", derived::count);
        assertIdleAndUsable(db);
        assertThat(db.sql("FROM range(5)").cache().count()).isEqualTo(5);
    }

    private ErrorCode stopLoad(String load, Consumer<Thread> stop) throws InterruptedException {
        AtomicReference<ErrorCode> code = new AtomicReference<>();
        Thread loader = Thread.ofPlatform().start(() -> {
            try {
                db.sql(load);
            } catch (GatunException failure) {
                code.set(failure.code());
            }
        });
        await(() -> db.memoryUsed() > 3_000_000);
        stop.accept(loader);
        loader.join();
        return code.get();
    }
}
