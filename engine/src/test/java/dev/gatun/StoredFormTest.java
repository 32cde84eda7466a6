package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.pipeline.Sink;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.ValueRange;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.sql.SqlText;
import dev.gatun.syntax.Position;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What operators and the planner get from a table: encodings, skipped chunks and statistics. */
class StoredFormTest {
    private static final int BATCH_ROWS = 8192;

    private final Engine engine = new Engine(
            new Resources(new WorkerPool(3), new MemoryPool(1 << 30), BATCH_ROWS),
            ZoneId.of("UTC"),
            null,
            0,
            Path.of("."),
            _ -> {});

    @AfterEach
    void nothingLeaks() {
        engine.close();
        assertThat(engine.memory().usedBytes()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "-128, 127, I8",
        "0, 255, U8",
        "-1, 128, I16",
        "0, 65535, U16",
        "-1, 32768, I32",
        "0, 4294967295, U32",
        "-1, 2147483648, I64",
        "0, 9223372036854775808, I128"
    })
    void integersTakeTheNarrowestLayout(String least, String greatest, Layout expected) {
        run("CREATE TABLE t (a DECIMAL(38,0))");
        run("INSERT INTO t VALUES (" + greatest + "), (NULL), (" + least + ")");
        assertThat(scan(List.of(), batch -> ((FlatColumn) batch.column(0)).layout()))
                .containsExactly(expected);
    }

    @Test
    void oneDictionaryServesALoadAndItsAppends() {
        run("CREATE TABLE t AS SELECT 'a rather long name, ' || n // 1000 AS s FROM range(300000) AS r(n)");
        run("INSERT INTO t VALUES ('a rather long name, 7')");
        run("INSERT INTO t SELECT 'new' FROM range(10)");
        List<FlatColumn> dictionaries = scan(List.of(), batch -> ((DictionaryColumn) batch.column(0)).dictionary());
        assertThat(dictionaries)
                .hasSizeGreaterThan(30)
                .allSatisfy(each -> assertThat(each).isSameAs(dictionaries.getFirst()));
        assertThat(dictionaries.getFirst().size()).isEqualTo(301);
    }

    @Test
    void aFullDictionaryIsFollowedByAnother() {
        run("CREATE TABLE t AS SELECT 'k' || n // 2 AS s, n FROM range(300000) AS r(n)");
        assertThat(new HashSet<>(scan(List.of(), batch -> ((DictionaryColumn) batch.column(0)).dictionary())))
                .hasSizeBetween(3, 6);
        assertThat(run("FROM t WHERE s = 'k' || n // 2").count()).isEqualTo(300_000);
    }

    @Test
    void chunksAreFullAfterASelectiveFilterAndFewAfterSmallAppends() {
        run("CREATE TABLE t AS FROM range(1000000) AS r(n) WHERE n % 200 = 0");
        assertThat(scan(List.of(), Batch::size)).containsExactly(5000);
        for (int n = 0; n < 500; n++) {
            run("INSERT INTO t VALUES (1)");
        }
        // Compaction runs in the background.
        EngineFixture.await(() -> scan(List.of(), Batch::size).size() < 16);
    }

    @Test
    void aRangeThatTightensSkipsTheChunksStillToCome() {
        run("CREATE TABLE t (n BIGINT)");
        for (int start = 0; start < 3 * BATCH_ROWS; start += BATCH_ROWS) {
            run("INSERT INTO t FROM range(" + start + ", " + (start + BATCH_ROWS) + ")");
        }
        assertThat(rowsLeftBy(new ValueRange(bigint(BATCH_ROWS), bigint(2 * BATCH_ROWS - 1), true)))
                .isEqualTo(BATCH_ROWS);
        assertThat(rowsLeftBy(new ValueRange(bigint(BATCH_ROWS - 1), bigint(2 * BATCH_ROWS), false)))
                .isEqualTo(3 * BATCH_ROWS);

        AtomicReference<ValueRange> range = new AtomicReference<>(ValueRange.ALL);
        assertThat(scan(
                        List.of(new ScanFilter(0, _ -> range.get())),
                        _ -> range.getAndSet(new ValueRange(null, bigint(BATCH_ROWS), false))))
                .hasSize(2);
    }

    @Test
    void boundsKnowNullsNanAndZeros() {
        run("CREATE TABLE t (x DOUBLE)");
        run("INSERT INTO t VALUES ('-0.0'::DOUBLE)");
        run("INSERT INTO t VALUES (1), ('nan'::DOUBLE)");
        run("INSERT INTO t VALUES (NULL), (NULL), (NULL), (NULL)");
        assertThat(rowsLeftBy(new ValueRange(floating(0), floating(0), false))).isEqualTo(1);
        assertThat(rowsLeftBy(new ValueRange(floating(Double.POSITIVE_INFINITY), null, false)))
                .isEqualTo(2);
        assertThat(rowsLeftBy(new ValueRange(null, floating(-1), true))).isEqualTo(4);
        assertThat(rowsLeftBy(new ValueRange(null, null, false))).isEqualTo(3);
    }

    @Test
    void boundsOfLongStringsStillHoldThem() {
        String text = "é".repeat(500);
        run("CREATE TABLE t AS SELECT '" + text + "' AS s");
        assertThat(rowsLeftBy(new ValueRange(Value.of(text), Value.of(text), false)))
                .isEqualTo(1);
        assertThat(rowsLeftBy(new ValueRange(null, Value.of("z"), false))).isZero();
        assertThat(rowsLeftBy(new ValueRange(Value.of("ê"), null, false))).isZero();
    }

    @Test
    void statisticsFollowAppends() {
        run("""
                CREATE TABLE t AS SELECT n, n * 1000 % 7000 AS few, 'k' || n // 10 AS many, nullif(n % 2, 0) AS half,
                'k' || 1000000 + n AS name FROM range(200000) AS r(n)""");
        assertThat(statistics().column(0)).isEqualTo(new ColumnStatistics(200_000, 0, 0, 199_999, true));
        assertThat(statistics().column(1)).isEqualTo(new ColumnStatistics(7, 0, 0, 6000, false));
        assertThat(statistics().column(2).distinct()).isBetween(18_000L, 22_000L);
        assertThat(statistics().column(3).nullShare()).isBetween(0.45, 0.55);
        assertThat(statistics().column(4).isSorted()).isTrue();

        run("INSERT INTO t (n, name) VALUES (199999, 'k0')");
        assertThat(statistics().rows()).isEqualTo(200_001);
        assertThat(statistics().column(0).isSorted()).isTrue();
        assertThat(statistics().column(4).isSorted()).isFalse();
        run("INSERT INTO t (n) VALUES (-1)");
        assertThat(statistics().column(0)).isEqualTo(new ColumnStatistics(200_001, 0, -1, 199_999, false));
    }

    private static Value bigint(long value) {
        return Value.of(PrimitiveType.BIGINT, value);
    }

    private static Value floating(double value) {
        return new Value.Floating(PrimitiveType.DOUBLE, value);
    }

    private DataFrame run(String sql) {
        return new ScriptStatement(engine, new SqlText(sql, Position.START)).run();
    }

    private Statistics statistics() {
        try (Lease catalog = engine.lease()) {
            return engine.loads().target("t", null, catalog).statistics().orElseThrow();
        }
    }

    private int rowsLeftBy(ValueRange range) {
        return scan(List.of(new ScanFilter(0, _ -> range)), Batch::size).stream()
                .mapToInt(size -> size)
                .sum();
    }

    /** What {@code look} sees in each batch of the first column of t. */
    private <T> List<T> scan(List<ScanFilter> filters, Function<Batch, T> look) {
        List<T> seen = new CopyOnWriteArrayList<>();
        Sink<DenseBatch> sink = (_, _) -> new Sink.Local() {
            @Override
            public void push(Batch batch, Scratch scratch) {
                seen.add(look.apply(batch));
            }

            @Override
            public void close() {}
        };
        try (Lease catalog = engine.lease()) {
            Source source =
                    catalog.bind(engine.loads().target("t", null, catalog)).scan(List.of(0), filters);
            try (Results<DenseBatch> results =
                    engine.run(new Pipeline<>(source, List.of(), sink, Pipeline.Delivery.UNORDERED))) {
                assertThat(results.next()).isNull();
            }
        }
        return seen;
    }
}
