package dev.gatun;

import static dev.gatun.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.error.ErrorCode;
import dev.gatun.extend.JavaTable;
import dev.gatun.extend.JavaTable.Filter;
import dev.gatun.extend.JavaTable.Row;
import dev.gatun.extend.JavaTable.Rows;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JavaTablesTest extends EngineFixture {
    private static final Schema SCHEMA = Schema.of(
            new Field("n", PrimitiveType.INTEGER),
            new Field("name", PrimitiveType.VARCHAR),
            new Field("day", PrimitiveType.DATE));

    private final List<Object> asked = new CopyOnWriteArrayList<>();
    private final AtomicInteger closes = new AtomicInteger();

    interface Step {
        boolean next(Row row, int number) throws Exception;
    }

    record Sale(int id, String item, BigDecimal price, Instant at, DayOfWeek day, Double weight, boolean paid) {}

    /** Takes no notice of its filters. */
    private DataFrame table(Gatun engine, Step step) {
        return engine.read(new JavaTable() {
            @Override
            public Schema schema() {
                return SCHEMA;
            }

            @Override
            public Rows scan(List<Integer> columns, List<Filter> filters) {
                asked.clear();
                asked.add(columns);
                asked.addAll(filters);
                return new Rows() {
                    private int number;

                    @Override
                    public boolean next(Row row) throws Exception {
                        return step.next(row, number++);
                    }

                    @Override
                    public void close() {
                        closes.incrementAndGet();
                    }
                };
            }
        });
    }

    @Test
    void aSourceIsToldOfColumnsAndFiltersThatAreAppliedAllTheSame() {
        db.register("t", table(db, (row, n) -> {
            row.set(0, n)
                    .set(1, n % 2 == 0 ? "a name longer than twelve " + n : null)
                    .set(2, LocalDate.ofEpochDay(n));
            return n < 30_000;
        }));

        assertThat(rows(db.sql("SELECT name FROM t WHERE n > 29997")))
                .containsExactly("a name longer than twelve 29998", "null");
        assertThat(asked).containsExactly(List.of(0, 1), new Filter(0, 29_997, null, null, false));
        assertThat(rows(db.sql("SELECT count(*) FROM t WHERE day <= '1970-01-03' AND n % 2 = 0")))
                .containsExactly("2");
        assertThat(asked).containsExactly(List.of(0, 2), new Filter(2, null, LocalDate.of(1970, 1, 3), null, false));
        assertThat(rows(db.sql("SELECT count(*) FROM t WHERE name IN ('b', 'z', 'c')")))
                .containsExactly("0");
        assertThat(((Filter) asked.getLast()).values()).containsExactlyInAnyOrder("b", "c", "z");
        assertThat(rows(db.sql("SELECT count(*) FROM t"))).containsExactly("30000");
        assertThat(asked).containsExactly(List.of());
        assertThat(db.sql("SELECT n FROM t").toList(Integer.class))
                .isEqualTo(IntStream.range(0, 30_000).boxed().toList());
        assertThat(closes).hasValue(5);
    }

    @Test
    void aSourceThatWaitsHoldsNoWorkerAndIsInterrupted() {
        Gatun engine = open(Gatun.builder().threads(1));
        DataFrame waiting = table(engine, (row, n) -> {
            if (n > 0) {
                new CountDownLatch(1).await();
            }
            row.set(0, engine.sql("SELECT 5").toList(Long.class).getFirst()).flush();
            return true;
        });
        try (Stream<Integer> numbers = waiting.select("n").toStream(Integer.class)) {
            assertThat(numbers.iterator().next()).isEqualTo(5);
            assertThat(rows(engine.sql("SELECT 6"))).containsExactly("6");
        }
        await(() -> closes.get() == 1 && engine.memoryUsed() == 0);
    }

    @Test
    void aSourceThatFailsOrMisbehavesFailsOnlyItsQuery() {
        Error error = new AssertionError("broken");
        assertThat(catchThrowable(table(db, (row, n) -> {
                    if (n == 20_000) {
                        throw error;
                    }
                    return row.set(1, "a string that is not inline") != null;
                })::execute))
                .cause()
                .isSameAs(error);
        assertFails(
                ErrorCode.CONVERSION,
                "does not fit column n INTEGER",
                table(db, (row, _) -> row.set(0, 1L << 31) != null)::execute);
        assertFails(
                ErrorCode.CONVERSION,
                "does not fit column name",
                table(db, (row, _) -> row.set(1, 0.5) != null)::execute);
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "column \"day\": a String is no DATE",
                table(db, (row, _) -> row.set(2, "x") != null)::execute);
        assertFails(ErrorCode.NOT_FOUND, "no column 3", table(db, (row, _) -> row.set(3, 1) != null)::execute);
        List<Row> kept = new ArrayList<>();
        table(db, (row, _) -> !kept.add(row)).execute();
        assertFails(
                ErrorCode.CLOSED, "only during next()", () -> kept.getFirst().set(0, 1));
        assertThat(closes).hasValue(6);
        assertIdleAndUsable(db);
    }

    @Test
    void arraysAreReadInPlace() {
        long[] numbers = LongStream.range(0, 200_000).toArray();
        DataFrame table = db.readArrays(
                "n",
                numbers,
                "text",
                LongStream.of(numbers)
                        .mapToObj(n -> n % 2 == 0 ? null : "#" + n)
                        .toArray(String[]::new));
        DataFrame totals = table.filter(col("n").gt(9))
                .aggregate(Expressions.sum("n"), Expressions.max("text"), Expressions.count("text"));
        assertThat(rows(totals)).containsExactly("19999899955|#99999|99995");
        numbers[0] = 45;
        assertThat(rows(totals)).containsExactly("19999900000|#99999|99995");

        assertThat(rows(db.readArrays(
                        "a",
                        new boolean[] {true, false},
                        "b",
                        new byte[] {-1, 2},
                        "c",
                        new short[] {-3, 4},
                        "d",
                        new float[] {0.5f, 1},
                        "e",
                        new Integer[] {null, 6},
                        "f",
                        new byte[][] {{65}, null})))
                .containsExactly("true|-1|-3|0.5|null|A", "false|2|4|1.0|6|null");
        assertThat(db.readArrays("a", new int[0]).execute()).isZero();
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "has 1 values, but the first has 2",
                () -> db.readArrays("a", new int[2], "b", new int[1]));
        assertFails(ErrorCode.INVALID_ARGUMENT, "a name and an array", () -> db.readArrays("a", 1));
        assertFails(
                ErrorCode.UNSUPPORTED,
                "column \"a\": Java code cannot take or give a char",
                () -> db.readArrays("a", new char[1]));
    }

    @Test
    void recordsComeBackAsTheyWent() {
        record Back(int id, String item, BigDecimal price, Instant at, String day, Double weight, boolean paid) {}
        Instant moment = Instant.ofEpochSecond(-1, 1);
        DataFrame sales = db.readRecords(
                Sale.class,
                List.of(
                        new Sale(1, "tea", new BigDecimal("1.5"), moment, DayOfWeek.MONDAY, null, true),
                        new Sale(2, null, new BigDecimal("100.125"), null, null, 0.25, false)));

        List<Back> expected = List.of(
                new Back(1, "tea", new BigDecimal("1.500"), moment, "MONDAY", null, true),
                new Back(2, null, new BigDecimal("100.125"), null, null, 0.25, false));
        assertThat(sales.toStream(Back.class)).containsExactlyElementsOf(expected);
        assertThat(sales.cache().toList(Back.class)).isEqualTo(expected);
        assertThat(db.readRecords(Sale.class, List.of()).count()).isZero();
        assertFails(ErrorCode.INVALID_ARGUMENT, "null", () -> db.readRecords(Sale.class, Arrays.asList(new Sale[1])));
    }

    @Test
    void aJdbcResultIsReadOnce() throws SQLException {
        String query = """
                SELECT CASE WHEN n % 7 > 0 THEN n END AS n, n % 2 = 0 AS b, (n % 100)::TINYINT AS t, (n / 4)::FLOAT AS f, n * 0.5e0 AS d,
                    (n * 1.25)::DECIMAL(20,2) AS m, 'text ' || n AS s, 'x'::BLOB AS y, DATE '1500-01-01' + n::INTEGER AS e,
                    TIME '01:02:03.5' AS i, TIMESTAMP '1969-01-01 00:00:00.25' AS p, TIMESTAMPTZ '2020-01-01 00:00:00+02' AS z
                FROM range(9000) t(n)""";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            try (ResultSet results = statement.executeQuery(query)) {
                DataFrame table = db.stream(results);
                assertThat(rows(table)).isEqualTo(rows(db.sql(query)));
                assertFails(ErrorCode.CLOSED, "only once", table::execute);
            }
            try (ResultSet results = statement.executeQuery("SELECT [1] AS l")) {
                assertFails(ErrorCode.UNSUPPORTED, "column \"l\"", () -> db.stream(results));
            }
        }
    }

    @Test
    void closingAStreamCancelsItsQuery() {
        try (Stream<Long> endless = db.sql("FROM " + ENDLESS).toStream(Long.class)) {
            assertThat(endless.limit(3).toList()).containsExactly(1L, 2L, 3L);
        }
        assertIdleAndUsable(db);
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "String",
                () -> db.sql("FROM " + ENDLESS).toStream(String.class));
        assertFails(
                ErrorCode.CONVERSION,
                "128",
                () -> db.sql("FROM " + ENDLESS).toStream(Byte.class).forEach(_ -> {}));
        assertIdleAndUsable(db);
    }
}
