package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Indexes change no answer, and spare the reading of rows. */
class IndexTest extends EngineFixture {
    /** Each a function of a number below 5,000, which picks a value for a row or for a condition. */
    private static final Map<String, String> COLUMNS = new TreeMap<>(Map.of(
            "small", "(# % 40 - 20)::SMALLINT",
            "big",
                    "CASE # WHEN 0 THEN 9223372036854775807 WHEN 1 THEN -9223372036854775807 - 1 ELSE (# - 99) * 3 END::BIGINT",
            "wide", "((# - 2500) * 10000000000000000::DECIMAL(38,0))",
            "real", "CASE # WHEN 0 THEN 'nan' WHEN 1 THEN '-0.0' WHEN 2 THEN '0' ELSE (# - 50)::VARCHAR END::DOUBLE",
            "word", "('a prefix that all share/' || repeat('é', (# % 7)::INTEGER) || #)",
            "span", "(INTERVAL (# % 70) DAY + INTERVAL (# // 70) MONTH)"));

    private final Random random = new Random(Long.getLong("gatun.seed", 1));

    @ParameterizedTest
    @ValueSource(strings = {"big", "wide", "real", "word", "span", "small, word", "word, big, real"})
    void answersAreThoseOfAScan(String key) {
        List<String> keys = List.of(key.split(", "));
        both("CREATE TABLE %s AS " + rows(0, 12_000));
        db.sql("CREATE INDEX by_key ON indexed (" + key + ")");
        for (int round = 1; round <= 4; round++) {
            for (int query = 0; query < 8; query++) {
                String sql = query(keys);
                assertThat(rows(db.sql(sql.replace("%s", "indexed"))))
                        .as(sql)
                        .isEqualTo(rows(db.sql(sql.replace("%s", "plain"))));
            }
            both("INSERT INTO %s " + rows(round * 20_000, round % 2 == 0 ? 50 : 5000));
            both("DELETE FROM %s WHERE " + condition(keys) + (round == 3 ? " OR id % 3 = 0" : " AND id % 2 = 0"));
            both("UPDATE %s SET " + keys.getLast() + " = " + value(keys.getLast()) + " WHERE id % 100 = " + round);
        }
    }

    @Test
    void lookupsReadFewRows() {
        db.sql("CREATE TABLE t AS SELECT n * 7919 % 100003 AS k, 'key ' || k AS s FROM range(100003) AS r(n)");
        db.sql("CREATE INDEX by_k ON t (k)");
        db.sql("CREATE INDEX by_s ON t (s)");
        Map<String, Integer> reads = Map.of(
                "FROM t WHERE k = 5", 1,
                "FROM t WHERE s IN ('key 7', 'key 70000', 'none')", 2,
                "FROM t WHERE k BETWEEN 10 AND 19", 10,
                "FROM t ORDER BY k DESC LIMIT 3", 3,
                "FROM t JOIN (SELECT 'key ' || 300 * n AS s FROM range(300) AS r(n)) USING (s)", 300,
                "FROM t WHERE k < 50000", 100_003);
        reads.forEach((sql, count) -> assertThat(rowsRead(sql)).as(sql).isEqualTo(count));

        db.sql("INSERT INTO t SELECT 100003 + k, s FROM t");
        await(() -> rowsRead("FROM t WHERE s = 'key 5'") == 2);
        db.sql("DROP INDEX BY_S");
        assertThat(rowsRead("FROM t WHERE s = 'key 5'")).isGreaterThan(100_000);
        assertFails(ErrorCode.NOT_FOUND, "by_s", () -> db.sql("DROP INDEX by_s"));
        assertFails(ErrorCode.ALREADY_EXISTS, "by_k", () -> db.sql("CREATE INDEX by_k ON t (s)"));
        assertFails(ErrorCode.NOT_FOUND, "column \"z\"", () -> db.sql("CREATE INDEX by_z ON t (z)"));
        db.sql("DROP TABLE t");
        await(() -> db.memoryUsed() == 0);
    }

    @Test
    void aKeyHasAnIndex() {
        db.sql("CREATE TABLE t (k BIGINT PRIMARY KEY)");
        db.sql("INSERT INTO t SELECT n * 7919 % 20011 FROM range(20011) AS r(n)");
        await(() -> rowsRead("FROM t WHERE k = 5") == 1);
        assertFails(ErrorCode.INVALID_DATA, "(5) twice", () -> db.sql("INSERT INTO t VALUES (-1), (5)"));
        db.sql("DELETE FROM t WHERE k = 5");
        db.sql("INSERT INTO t VALUES (-1), (5)");
        assertFails(ErrorCode.NOT_FOUND, "index", () -> db.sql("DROP INDEX \"PRIMARY KEY (k)\""));
    }

    private int rowsRead(String sql) {
        String scan = db.sql("EXPLAIN ANALYZE " + sql).toList(String.class).stream()
                .filter(line -> line.contains("Scan t"))
                .findFirst()
                .orElseThrow();
        return Integer.parseInt(scan.strip().split(" ", 2)[0].replace(",", ""));
    }

    private void both(String statement) {
        db.sql(statement.replace("%s", "indexed"));
        db.sql(statement.replace("%s", "plain"));
    }

    private static String rows(int first, int count) {
        String columns = COLUMNS.entrySet().stream()
                .map(column -> "CASE WHEN (id + %d) %% 997 > 0 THEN %s END AS %s"
                        .formatted(column.getValue().length(), column.getValue().replace("#", "n"), column.getKey()))
                .collect(Collectors.joining(", "));
        return "SELECT id, %s FROM (SELECT id, id * 7919 %% 5000 AS n FROM range(%d, %d) AS r(id))"
                .formatted(columns, first, first + count);
    }

    private String query(List<String> keys) {
        String first = keys.getFirst();
        return switch (random.nextInt(5)) {
            case 0 ->
                "SELECT id FROM %s ORDER BY " + first + pick(" ASC", " DESC") + pick("", " NULLS FIRST") + ", id LIMIT "
                        + random.nextInt(30);
            case 1 ->
                "SELECT id FROM %s JOIN (VALUES (" + value(first) + "), (" + value(first) + "), (NULL)) AS v(x) ON x = "
                        + first + " ORDER BY id";
            default -> "FROM %s WHERE " + condition(keys);
        };
    }

    private String condition(List<String> keys) {
        int number = number();
        int last = random.nextInt(keys.size());
        String key = keys.get(last);
        String end = pick(
                " = " + value(key, number),
                " IN (" + value(key, number) + ", " + value(key) + ", NULL)",
                " BETWEEN " + value(key, number) + " AND " + value(key, number + 7),
                " < " + value(key, random.nextInt(20)),
                " > " + value(key, 4990));
        return keys.subList(0, last).stream()
                .map(before -> before + " = " + value(before, number) + " AND ")
                .collect(Collectors.joining("", "", key + end));
    }

    private String value(String column) {
        return value(column, number());
    }

    private int number() {
        return random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(5100);
    }

    private static String value(String column, int number) {
        return COLUMNS.get(column).replace("#", "(" + number + "::BIGINT)");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
