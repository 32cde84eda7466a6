package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded ASOF and range joins, against DuckDB. */
class RangeJoinsTest {
    private static final List<String> VALUES = List.of(
            "#", "(# / 4 - 9)", "(DATE '2024-01-01' + #::INTEGER)", "('a shared start, ' || repeat('x', # % 11) || #)");
    private static final List<String> INEQUALITIES = List.of("<", "<=", ">", ">=");

    private final Random random = new Random(Long.getLong("gatun.seed", 1));

    @ParameterizedTest
    @CsvSource({"0, 8192", "1, 50", "2, 7", "3, 500"})
    void answersAreDuckDbs(int type, int batchRows) throws SQLException {
        random.setSeed(random.nextLong() + type);
        try (Database gatun = new Database.OfGatun(
                        Gatun.builder().threads(3).batchRows(batchRows).open());
                Database duckDb = Database.OfDuckDb.open()) {
            for (String table : List.of(table("l", 150, VALUES.get(type)), table("r", 200, VALUES.get(type)))) {
                gatun.execute(table);
                duckDb.execute(table);
            }
            for (int query = 0; query < Integer.getInteger("gatun.queries", 30); query++) {
                String sql = query % 3 == 0 ? asOf() : range();
                assertThat(gatun.query(sql).getLast())
                        .as(sql)
                        .isEqualTo(duckDb.query(asInnerJoin(sql)).getLast());
            }
        }
    }

    /** From {@code a} to {@code b} the rows overlap at random; from {@code c} to {@code d} they only touch. */
    private String table(String name, int rows, String value) {
        String cells = IntStream.range(0, rows)
                .mapToObj(id -> "(%d, %s, %s, %s)".formatted(id, number(3), number(100), number(100)))
                .collect(Collectors.joining(", "));
        return "CREATE TABLE %s AS SELECT id, k, 'key ' || k AS s, %s AS a, %s AS b, %s AS c, %s AS d FROM (VALUES %s) AS v(id, k, x, y)"
                .formatted(
                        name,
                        value.replace("#", "x"),
                        value.replace("#", "y"),
                        value.replace("#", "id"),
                        value.replace("#", "(id + 1)"),
                        cells);
    }

    private String number(int bound) {
        return random.nextInt(15) == 0 ? "NULL" : String.valueOf(random.nextInt(bound));
    }

    /** Which of several equally near rows is taken is not set, so only their value counts. */
    private String asOf() {
        String sides = pick(List.of("l.a %s r.b", "r.a %s l.b")).formatted(pick(INEQUALITIES));
        return ("SELECT count(*), count(r.id), sum(l.id * length(concat(r.%s, '.'))), count(DISTINCT (l.id, r.%<s)), max(r.%<s),"
                        + " sum(l.id) FILTER (r.%<s < l.c) FROM l ASOF %s JOIN r ON %s%s")
                .formatted(sides.contains("r.a") ? "a" : "b", pick(List.of("", "LEFT")), keys(), sides);
    }

    private String range() {
        String condition = pick(List.of(keys(), keys(), "l.s IS NOT DISTINCT FROM r.s AND "))
                + switch (random.nextInt(10)) {
                    case 0 -> "l.a %s r.a".formatted(pick(INEQUALITIES));
                    case 1 -> "r.a BETWEEN l.a AND l.b";
                    case 2 -> "l.a >%s r.c AND l.a <%s r.d".formatted(pick(List.of("", "=")), pick(List.of("", "=")));
                    case 3 -> "l.a <= r.d AND l.a >%s r.c".formatted(pick(List.of("", "=")));
                    case 4 -> "l.a >= r.a AND (r.b IS NULL OR l.a %s r.b)".formatted(pick(INEQUALITIES));
                    case 5 -> "l.id BETWEEN r.id - r.k AND r.id + %s".formatted(pick(List.of("r.k", "l.k", "3")));
                    case 6 -> "l.id %s r.id AND r.a BETWEEN l.a AND l.b".formatted(pick(INEQUALITIES));
                    case 7 ->
                        "(r.b IS NULL OR r.b > l.a) AND (r.b IS NULL OR r.b %s l.b)".formatted(pick(INEQUALITIES));
                    case 8 ->
                        "(l.a IS NULL OR l.a %s r.a) AND (r.b IS NULL OR l.b %s r.b)"
                                .formatted(pick(INEQUALITIES), pick(INEQUALITIES));
                    default -> "l.a %s r.a AND l.b %s r.b".formatted(pick(INEQUALITIES), pick(INEQUALITIES));
                }
                + pick(List.of("", "", " AND (l.id + r.id) % 7 = 0"));
        String sides = pick(List.of("l %s JOIN r", "r %s JOIN l"));
        String kind = pick(List.of("INNER", "LEFT", "FULL", "SEMI", "ANTI"));
        String sum = kind.matches("SEMI|ANTI") ? "id" : "coalesce(l.id, 999) * coalesce(r.id + 1, 777)";
        return "SELECT count(*), sum(%s) FROM %s ON %s".formatted(sum, sides.formatted(kind), condition);
    }

    /** DuckDB loses matches of a semi or anti join that has three inequalities and a further condition. */
    private static String asInnerJoin(String sql) {
        return sql.replaceFirst("FROM (.) SEMI (JOIN .*)", "FROM $1 WHERE id IN (SELECT $1.id FROM $1 $2)")
                .replaceFirst("FROM (.) ANTI (JOIN .*)", "FROM $1 WHERE id NOT IN (SELECT $1.id FROM $1 $2)");
    }

    private String keys() {
        return pick(List.of("", "", "l.k = r.k AND ", "l.s = r.s AND l.k = r.k AND "));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
