package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random window functions over random frames give what DuckDB gives, and some windows need little memory. */
class WindowsTest extends EngineFixture {
    private static final long FIRST_SEED = Long.getLong("gatun.seed", 1);
    private static final int QUERIES_PER_SEED = 8;
    private static final int CALLS_PER_QUERY = 6;

    /** Doubles are quarters, so that their sums are exact in any order. */
    private static final String TABLE = """
            CREATE OR REPLACE TABLE t AS
            SELECT id, (CASE WHEN a % 11 <> 0 THEN a % 3 END)::INTEGER AS few, b % (1 + ROWS // 4) AS many,
                CASE WHEN a % 10 < 7 THEN 'the largest partition' WHEN a % 10 < 9 THEN 'p' || (b % 9) END AS skewed,
                (CASE WHEN b % 13 <> 0 THEN c % 40 - 20 END)::INTEGER AS k, (c * 7 + a) % 1000 * 1000000 + id AS u,
                CASE WHEN a % 5 <> 0 THEN (b % 19 - 9)::INTEGER END AS i,
                CASE WHEN c % 7 <> 0 THEN (a % 19 - 9) * 1000000000000000007 END AS big,
                CASE WHEN c % 9 <> 0 THEN (b % 50 - 25) * 0.25::DOUBLE END AS x,
                CASE WHEN b % 6 <> 0 THEN ((c % 30) * 1234567.25)::DECIMAL(30, 2) END AS wide,
                CASE WHEN a % 4 <> 0 THEN CASE WHEN c % 2 = 0 THEN 's' ELSE 'a string that is not inline ' END || (b % 7) END AS s,
                CASE WHEN a % 8 <> 0 THEN c % 3 = 0 END AS flag,
                CASE WHEN c % 17 <> 0 THEN DATE '1969-12-01' + (b % 90)::INTEGER END AS day,
                CASE WHEN c % 5 <> 0 THEN [a % 2, b % 3] END AS pair, c % 6 AS near, (a * 31 + c) % (ROWS + 1) AS far
            FROM (SELECT id, (id * id * 7919 + SEED) % 10007 AS a, (id * id * id * 31 + id * SEED) % 9973 AS b,
                (id * id * SEED + id * 104729) % 9967 AS c FROM range(ROWS) AS r(id))
            """;

    private SplittableRandom random = new SplittableRandom(0);

    static LongStream seeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + Integer.getInteger("gatun.seeds", 10));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithDuckDb(long seed) throws SQLException {
        random = new SplittableRandom(seed);
        Gatun engine = open(Gatun.builder().threads(pick(1, 2, 4)).batchRows(pick(1, 3, 7, 64, 100, 8192)));
        String table = TABLE.replace("ROWS", pick("1", "64", "130", "300", "512", "700"))
                .replace("SEED", Long.toString(seed));
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement oracle = duckDb.createStatement()) {
            oracle.execute("SET threads = 1; PRAGMA disable_optimizer; " + table);
            engine.sql(table).execute();
            for (int query = 0; query < QUERIES_PER_SEED; query++) {
                String sql = query % 4 == 3 ? topQuery() : query == 0 ? totalsQuery() : windowQuery();
                assertSameRows(sql, engine, oracle);
            }
        }
    }

    @Test
    void rowNumbersStreamFromAnEndlessInput() {
        assertThat(rows(db.sql(
                        "SELECT row_number() OVER (), lag(n) OVER () FROM " + ENDLESS + " LIMIT 2 OFFSET 50000")))
                .containsExactly("50001|50000", "50002|50001");
    }

    @Test
    void theTopOfEachPartitionIsFoundInLessMemoryThanTheRowsTake() {
        Gatun small = open(Gatun.builder().threads(1).memoryLimit("8MB"));
        String ranked =
                "SELECT n, row_number() OVER (PARTITION BY n % 2 ORDER BY n DESC) AS place FROM range(1000000) AS r(n)";
        assertThat(rows(small.sql(ranked + " QUALIFY place = 2 ORDER BY n"))).containsExactly("999996|2", "999997|2");
        assertFails(ErrorCode.OUT_OF_MEMORY, "memory", () -> small.sql(ranked).execute());
        assertIdleAndUsable(small);
    }

    @Test
    void theTopOfEachPartitionIsFoundAmongTooManyToRemember() {
        String firsts =
                "SELECT n FROM range(140000) AS r(n) QUALIFY rank() OVER (PARTITION BY n % 70000 ORDER BY n DESC) = 1";
        assertThat(rows(open(Gatun.builder().threads(1)).sql("SELECT count(*), min(n) FROM (" + firsts + ")")))
                .containsExactly("70000|70000");
    }

    private static void assertSameRows(String sql, Gatun engine, Statement oracle) throws SQLException {
        DataFrame result = engine.sql(sql + " ORDER BY id");
        List<Type> types = result.schema().types();
        try (ResultSet expected =
                        oracle.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ") AS q ORDER BY q.id");
                RowCursor actual = result.textCursor()) {
            while (expected.next()) {
                assertThat(actual.next()).as(sql).isTrue();
                for (int column = 0; column < types.size(); column++) {
                    String value = actual.isNull(column) ? null : actual.getString(column);
                    if (!isSame(value, expected.getString(column + 1), types.get(column))) {
                        assertThat(value)
                                .as("column %d of row %s in %s", column, expected.getString(1), sql)
                                .isEqualTo(expected.getString(column + 1));
                    }
                }
            }
            assertThat(actual.next()).as(sql).isFalse();
        }
    }

    /** Variance and entropy round in their own ways. */
    private static boolean isSame(String actual, String expected, Type type) {
        return (actual == null || expected == null || type != PrimitiveType.DOUBLE)
                ? Objects.equals(actual, expected)
                : Math.abs(Double.parseDouble(actual) - Double.parseDouble(expected)) < 1e-9;
    }

    /** Aggregates of whole partitions, which need no sort. */
    private String totalsQuery() {
        return "SELECT id, %s OVER (%s) AS c1, %s OVER (%s) AS c2 FROM t"
                .formatted(unorderedFunction(), partition(), unorderedFunction(), partition());
    }

    private String topQuery() {
        String ranking = pick("row_number", "rank", "dense_rank");
        String order = key(pick("k", "x", "s", "wide", "big", "pair", "flag", "id"))
                + (ranking.equals("row_number") ? ", u" : pick("", ", i"));
        return "SELECT * FROM (SELECT id, s, %s() OVER (%s ORDER BY %s) AS n FROM t) WHERE n %s"
                .formatted(ranking, partition(), order, pick("= 1", "<= 3", "< 20", "BETWEEN 2 AND 5", "<= 200"));
    }

    private String windowQuery() {
        String key = pick("k", "k", "u", "x", "wide", "day", "s", "pair");
        boolean tieless = key.equals("u") || random.nextBoolean();
        boolean oneKey = key.equals("u") || !tieless;
        String keys = partition() + " ORDER BY " + key(key) + (oneKey ? "" : ", u");
        List<String> calls = new ArrayList<>();
        for (int call = 0; call < CALLS_PER_QUERY; call++) {
            String function = tieless && random.nextBoolean() ? orderedFunction() : unorderedFunction();
            calls.add("%s OVER (%s %s) AS c%d".formatted(function, keys, frame(tieless, oneKey ? key : ""), call + 1));
        }
        return "SELECT id, " + String.join(", ", calls) + " FROM t";
    }

    private String partition() {
        return pick(
                "",
                "PARTITION BY few",
                "PARTITION BY many",
                "PARTITION BY skewed",
                "PARTITION BY flag, few",
                "PARTITION BY pair");
    }

    private String key(String column) {
        return column + pick("", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
    }

    /** One whose result does not show the order of rows that tie. */
    private String unorderedFunction() {
        if (random.nextInt(6) == 0) {
            return pick("rank()", "dense_rank()", "percent_rank()", "cume_dist()");
        }
        String distinct = pick("", "", "DISTINCT ");
        String value = value();
        return pick(
                        "count(*)",
                        "count(" + distinct + value + ")",
                        "sum(" + distinct + pick("i", "big", "x", "wide", "i * 2") + ")",
                        "avg(" + distinct + pick("i", "x") + ")",
                        pick("median(", "mad(") + distinct + pick("i", "x") + ")",
                        pick("quantile_disc(" + value + ", 0.25)", "quantile_cont(x, [0.5, 0.25])", "median(wide * 2)"),
                        pick("entropy(" + value, "var_pop(" + distinct + "i") + ")",
                        pick(
                                "bool_and(flag)",
                                "bit_xor(" + distinct + "i)",
                                "arg_min(s, u)",
                                "max(i, 3)",
                                "histogram(i)"),
                        "string_agg(" + pick("s ORDER BY u)", "DISTINCT s ORDER BY s DESC)"),
                        pick("min(", "max(") + distinct + value + ")")
                + filter();
    }

    private String orderedFunction() {
        String value = value();
        String nulls = pick(")", " IGNORE NULLS)");
        return pick(
                "row_number()",
                pick("list(", "any_value(") + value + ")" + filter(),
                "ntile(" + pick("1", "3", "near + 1", "1000") + ")",
                pick("lag(", "lead(") + value + nulls,
                pick("lag(", "lead(") + value + ", " + pick("0", "2", "70", "i", "-1") + pick("", ", " + value) + nulls,
                pick("first_value(", "last_value(") + value + nulls,
                "nth_value(" + value + ", " + pick("1", "3", "near", "i") + nulls);
    }

    private String value() {
        return pick("i", "big", "x", "wide", "s", "flag", "day", "pair");
    }

    private String filter() {
        return pick("", "", " FILTER (WHERE flag)", " FILTER (WHERE i > 0)");
    }

    /** @param key the one order key, or empty */
    private String frame(boolean tieless, String key) {
        String unit = tieless ? pick("ROWS", "ROWS", "RANGE", "GROUPS") : pick("RANGE", "GROUPS");
        List<String> offsets = !unit.equals("RANGE")
                ? List.of("0", "1", "3", "40", "150", "near", "far")
                : switch (key) {
                    case "k", "x" -> List.of("0", "2", "1.5", "10", "near");
                    case "u", "wide" -> List.of("1", "5000000", "200000000", "far * 1000000");
                    case "day" -> List.of("INTERVAL 3 DAY", "INTERVAL 1 MONTH", "INTERVAL 36 HOUR");
                    default -> List.of();
                };
        int start = offsets.isEmpty() ? pick(0, 2) : pick(0, 1, 1, 1, 2, 3);
        int end = offsets.isEmpty() ? pick(2, 4) : Math.max(start, pick(1, 2, 2, 3, 3, 4));
        return "%s BETWEEN %s AND %s %s"
                .formatted(
                        unit,
                        bound(start, offsets),
                        bound(end, offsets),
                        pick("", "", "", "", "EXCLUDE CURRENT ROW", "EXCLUDE GROUP", "EXCLUDE TIES"));
    }

    private String bound(int kind, List<String> offsets) {
        return switch (kind) {
            case 0 -> "UNBOUNDED PRECEDING";
            case 2 -> "CURRENT ROW";
            case 4 -> "UNBOUNDED FOLLOWING";
            default -> offsets.get(random.nextInt(offsets.size())) + (kind == 1 ? " PRECEDING" : " FOLLOWING");
        };
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
