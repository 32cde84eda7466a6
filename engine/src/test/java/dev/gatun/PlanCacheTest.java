package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Resources;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.sql.SqlText;
import dev.gatun.syntax.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A repeated query reuses its plan, and still sees everything that has changed. */
class PlanCacheTest extends EngineFixture {
    private static final ZoneId UTC = ZoneId.of("UTC");

    @TempDir
    Path folder;

    @Test
    void aPlanIsKeptUntilItsTableIsReplacedOrDoubles() {
        Engine engine = new Engine(
                new Resources(new WorkerPool(1), new MemoryPool(1 << 26), 1024), UTC, null, 2, Path.of("."), _ -> {});
        try {
            String query = "SELECT sum(n) FROM t";
            run(engine, "CREATE TABLE t AS FROM range(1000) AS r(n)");
            LogicalPlan first = plan(engine, query);
            run(engine, "INSERT INTO t FROM range(500)");
            run(engine, "CREATE TABLE other (a INTEGER)");
            assertThat(plan(engine, query)).isSameAs(first);

            run(engine, "INSERT INTO t FROM t");
            LogicalPlan grown = plan(engine, query);
            assertThat(grown).isNotSameAs(first).isSameAs(plan(engine, query));

            run(engine, "CREATE OR REPLACE TABLE t AS FROM t");
            LogicalPlan replaced = plan(engine, query);
            assertThat(replaced).isNotSameAs(grown);

            plan(engine, "SELECT 1");
            assertThat(plan(engine, query)).isSameAs(replaced);
            plan(engine, "SELECT 2");
            plan(engine, "SELECT 3");
            assertThat(plan(engine, query)).isNotSameAs(replaced);
        } finally {
            engine.close();
        }
    }

    @Test
    void anOutlierAndAnAppendOutOfOrderAreSeen() {
        db.sql("CREATE TABLE a AS SELECT n, n % 10 AS k FROM range(50000) AS r(n)");
        db.sql("CREATE TABLE b AS SELECT n, n % 10 AS k FROM range(50000) AS r(n)");
        DataFrame groups = db.sql("SELECT k, count(*) FROM a GROUP BY k ORDER BY k DESC LIMIT 1");
        DataFrame first = db.sql("SELECT n FROM a ORDER BY n LIMIT 1");
        DataFrame joined = db.sql("SELECT count(*), max(a.n) FROM a JOIN b ON a.n = b.n");
        assertThat(rows(groups)).containsExactly("9|5000");
        assertThat(rows(first)).containsExactly("0");
        assertThat(rows(joined)).containsExactly("50000|49999");

        db.sql("INSERT INTO a VALUES (9000000000000000000, 9000000000000000000), (-5, 0), (17, 0)");
        db.sql("INSERT INTO b VALUES (9000000000000000000, 0), (17, 0), (-5, 0)");
        assertThat(rows(groups)).containsExactly("9000000000000000000|1");
        assertThat(rows(first)).containsExactly("-5");
        assertThat(rows(joined)).containsExactly("50005|9000000000000000000");
    }

    @Test
    void aReplacedTableOrViewIsSeenAndADroppedOneFreed() {
        db.sql("CREATE TABLE t AS SELECT 1 AS a");
        db.sql("CREATE VIEW v AS FROM t");
        DataFrame frame = db.table("v");
        assertThat(rows(frame)).containsExactly("1");
        db.sql("CREATE OR REPLACE TABLE t AS SELECT 'x' AS b, 2 AS a");
        assertThat(rows(frame)).containsExactly("x|2");
        db.sql("CREATE OR REPLACE VIEW v AS SELECT a FROM t");
        assertThat(rows(frame)).containsExactly("2");
        db.register("t", NumberReader.of(allocator, new long[] {1}));
        assertFails(ErrorCode.NOT_FOUND, "\"a\"", frame::execute);
        assertThat(rows(db.sql("FROM t"))).containsExactly("1");
        db.sql("DROP TABLE t");
        assertFails(ErrorCode.NOT_FOUND, "\"t\"", () -> db.sql("FROM t"));
        assertThat(allocator.getAllocatedMemory()).isZero();
        assertIdleAndUsable(db);
    }

    @Test
    void aReplacedFileIsSeen() throws IOException {
        Path file = folder.resolve("a.arrow");
        String query = "FROM '" + file + "'";
        for (String values : List.of("1", "2", "'three'")) {
            db.sql("SELECT " + values + " AS a").writeArrow(file);
            assertThat(rows(db.sql(query))).containsExactly(values.replace("'", ""));
        }
        Files.delete(file);
        assertFails(ErrorCode.NOT_FOUND, "line 1", () -> db.sql(query));
    }

    @Test
    void parametersAndTheZoneAreSeen() {
        for (Object value : List.of(1, 2, "1", 0.0, -0.0)) {
            assertThat(rows(db.sql("SELECT ?", value))).containsExactly(value.toString());
        }
        DataFrame hour = db.sql("SELECT hour(TIMESTAMPTZ '2024-01-01 00:00:00+00')");
        assertThat(rows(hour)).containsExactly("0");
        db.sql("SET TimeZone = 'Asia/Tokyo'");
        assertThat(rows(hour)).containsExactly("9");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT now()",
                "FROM clock",
                "SELECT random()",
                "SELECT (SELECT random())",
                "FROM range((random() * 1e15)::BIGINT, 9000000000000000000) LIMIT 1"
            })
    void theClockAndVolatileFunctionsAreNotFrozen(String query) {
        db.sql("CREATE VIEW clock AS SELECT now()");
        List<String> first = rows(db.sql(query));
        Instant then = Instant.now();
        await(() -> Instant.now().isAfter(then.plusMillis(1)));
        assertThat(rows(db.sql(query))).isNotEqualTo(first);
    }

    @Test
    void manyThreadsSharePlansWhileTheTableIsReplaced() {
        String replace = "CREATE OR REPLACE TABLE t AS SELECT n::%s AS n FROM range(100) AS r(n)";
        db.sql(replace.formatted("BIGINT"));
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            IntStream.range(0, 2000)
                    .mapToObj(turn -> CompletableFuture.runAsync(
                            () -> {
                                if (turn % 20 == 0) {
                                    db.sql(replace.formatted(turn % 40 == 0 ? "SMALLINT" : "DOUBLE"));
                                }
                                assertThat(db.sql("SELECT count(*) FROM t WHERE n < ?", turn % 5)
                                                .toList(Integer.class))
                                        .containsExactly(turn % 5);
                            },
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private static DataFrame run(Engine engine, String sql) {
        return new ScriptStatement(engine, new SqlText(sql, Position.START)).run();
    }

    private static LogicalPlan plan(Engine engine, String sql) {
        try (Lease catalog = engine.lease()) {
            return engine.plans()
                    .prepare(run(engine, sql).relationIn(engine), catalog, UTC)
                    .optimized(false);
        }
    }
}
