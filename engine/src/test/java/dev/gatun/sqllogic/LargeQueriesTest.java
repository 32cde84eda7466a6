package dev.gatun.sqllogic;

import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Limits;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What tools generate works, up to the limits and on a default stack. Past them it is refused. */
class LargeQueriesTest {
    private static final String TEN = " FROM range(10) AS r(n)";
    private static final int DEEP = Limits.EXPRESSION_DEPTH - 10;
    private static final int HUGE = 50_000;

    @AutoClose
    private final Gatun db = Gatun.builder().threads(2).open();

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static String nest(int depth, String before, String inside, String after) {
        return before.repeat(depth) + inside + after.repeat(depth);
    }

    private long value(String sql) {
        DataFrame query = db.sql(sql);
        assertThat(query.explain()).isNotEmpty();
        return query.toList(Long.class).getFirst();
    }

    private void assertRefused(Supplier<DataFrame> query) {
        assertThatThrownBy(() -> query.get().execute())
                .isInstanceOfSatisfying(
                        GatunException.class,
                        failure -> assertThat(failure.code())
                                .as(failure.getMessage())
                                .isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    private void assertRefused(String sql) {
        assertRefused(() -> db.sql(sql));
    }

    @Test
    void longLists() {
        String count = "SELECT count(*)" + TEN + " WHERE ";
        assertThat(value(count + "n IN (" + list(10_000, ",", i -> "" + 2 * i) + ")"))
                .isEqualTo(5);
        assertThat(value(count + list(1_000, " OR ", i -> "n + " + i + " = " + 3 * i)))
                .isEqualTo(5);
        assertThat(value(count + list(1_000, " AND ", i -> "n <> " + 2 * i))).isEqualTo(5);
        assertThat(value("SELECT sum(col0) FROM (VALUES " + list(10_000, ",", i -> "(" + i + ", 'a')") + ")"))
                .isEqualTo(49_995_000);
        assertThat(value("SELECT sum(CASE n " + list(1_000, " ", i -> "WHEN " + i + " THEN " + 2 * i) + " END)" + TEN))
                .isEqualTo(90);
    }

    @Test
    void aThousandColumns() {
        String wide = "SELECT " + list(1_000, ",", i -> "n + " + i + " AS c" + i) + TEN;
        DataFrame sums = db.sql("SELECT " + list(1_000, ",", i -> "sum(c" + i + ")") + " FROM (" + wide + ")");

        try (RowCursor row = sums.cursor()) {
            assertThat(row.next()).isTrue();
            assertThat(row.getLong(999)).isEqualTo(45 + 9_990);
        }
        assertThat(db.sql("SELECT DISTINCT * FROM (" + wide + ") ORDER BY ALL").execute())
                .isEqualTo(10);
    }

    @Test
    void expressionsNearTheLimit() {
        String chain = "n" + " + 1".repeat(DEEP);
        assertThat(value("SELECT min(" + chain + ")" + TEN)).isEqualTo(DEEP);
        assertThat(value("SELECT " + chain + TEN + " GROUP BY " + chain + " ORDER BY " + chain))
                .isEqualTo(DEEP);
        assertThat(value("SELECT " + nest(DEEP, "(", "n", ")") + TEN)).isZero();
        assertThat(value("SELECT " + nest(DEEP, "abs(", "n - 3", ")") + TEN)).isEqualTo(3);
        assertThat(value("SELECT " + nest(DEEP, "CASE WHEN n > 0 THEN 1 ELSE ", "n", " END") + TEN))
                .isZero();
        assertThat(value("SELECT n" + TEN + " WHERE " + "NOT ".repeat(DEEP) + "n = 4"))
                .isEqualTo(4);
        assertThat(value("SELECT n" + TEN + " WHERE " + nest(DEEP / 2, "n > 2 AND (n = 7 OR (", "n = 4", "))")))
                .isEqualTo(4);
    }

    @Test
    void expressionsPastTheLimit() {
        assertRefused("SELECT 1" + " + 1".repeat(HUGE));
        assertRefused("SELECT 1" + "::INT".repeat(HUGE));
        assertRefused("SELECT 1" + " IS NULL".repeat(HUGE));
        assertRefused("SELECT " + "NOT ".repeat(HUGE) + "true");
        assertRefused("SELECT " + "- ".repeat(HUGE) + "1");
        assertRefused("SELECT " + nest(HUGE, "(", "1", ")"));
        assertRefused("SELECT " + nest(HUGE, "abs(", "1", ")"));
        assertRefused("SELECT " + nest(HUGE, "INTERVAL (", "1", ") DAY"));
        assertRefused("SELECT " + nest(HUGE, "CASE WHEN true THEN ", "1", " END"));
        assertRefused("SELECT n AS a0, " + list(2_000, ",", i -> "a" + i + " + 1 AS a" + (i + 1)) + TEN);
    }

    @Test
    void windowsAndRowsNearTheLimits() {
        assertThat(value("SELECT n" + ".abs()".repeat(DEEP) + TEN)).isZero();
        assertThat(value("SELECT " + nest(30, "max((SELECT ", "1", ")) OVER ()")))
                .isOne();
        assertThat(value("SELECT count(*)" + TEN + " WHERE " + nest(3, "((", "true", ", n) >= (true, 3))")))
                .isEqualTo(7);
        assertThat(value("SELECT count(*)" + TEN + " WHERE (n, -n) IN ("
                        + list(5_000, ",", i -> "(%d, %d)".formatted(2 * i, -2 * i)) + ")"))
                .isEqualTo(5);
        assertThat(value("SELECT " + list(200, " + ", i -> "lead(n, " + i + ", 0) OVER w") + TEN
                        + " WINDOW w AS (ORDER BY n) ORDER BY n"))
                .isEqualTo(45);
    }

    @Test
    void windowsAndRowsPastTheLimits() {
        assertRefused("SELECT n" + ".abs()".repeat(HUGE));
        assertRefused("SELECT 'a'" + "[1:]".repeat(HUGE));
        assertRefused("SELECT " + nest(HUGE, "(", "1", ", 1)"));
        assertRefused("SELECT " + nest(60, "((", "true", ", n) >= (true, 3))") + TEN);
        assertRefused("SELECT " + nest(HUGE, "rank() OVER (ORDER BY ", "1", ")"));
        assertRefused("SELECT " + nest(HUGE, "sum(1) OVER (ROWS BETWEEN (", "1", ") PRECEDING AND CURRENT ROW)"));
        assertRefused("SELECT " + nest(HUGE, "* REPLACE (", "1", " AS n)"));
        assertRefused("SELECT " + nest(HUGE, "[1 FOR x IN ", "[1]", "]"));
        assertRefused("SELECT " + nest(HUGE, "1 IN (", "1", ")"));
        assertRefused("SELECT " + "lambda x: ".repeat(HUGE) + "1");
        assertRefused("SELECT 1 GROUP BY " + nest(HUGE, "GROUPING SETS (", "1", ")"));
        assertRefused("SELECT 1" + TEN + " GROUP BY CUBE (" + list(100, ",", i -> "n + " + i) + ")");
        assertRefused("DESCRIBE ".repeat(HUGE) + "SELECT 1");
        assertRefused("SELECT " + list(3_000, ",", i -> "rank() OVER (ORDER BY n + " + i + ")") + TEN);
    }

    @Test
    void expressionsThatDouble() {
        assertRefused("SELECT n AS a0, " + list(60, ",", i -> "a%d + a%d AS a%d".formatted(i, i, i + 1)) + TEN);
        assertRefused("SELECT " + nest(60, "CASE ", "n", " WHEN 1 THEN 2 WHEN 2 THEN 1 END") + TEN);
        DataFrame ten = db.sql(TEN);
        assertRefused(() -> ten.select(repeat(60, col("n"), sum -> sum.plus(sum))));
        assertRefused(() -> ten.filter(repeat(60, col("n").gt(1), both -> both.and(both))));
    }

    @Test
    void columnsThatDoubleAreComputedOnce() {
        DataFrame doubled = repeat(
                60,
                db.sql("SELECT 1::BIGINT AS n FROM range(1)"),
                frame -> frame.withColumn("n", col("n").plus(col("n"))));

        assertThat(doubled.toList(Long.class)).containsExactly(1L << 60);
    }

    @Test
    void nestedQueries() {
        int depth = Limits.QUERY_DEPTH - 10;
        String deepest = "SELECT n" + " + 1".repeat(DEEP) + " AS n" + TEN;
        assertThat(value(nest(depth, "SELECT n + 1 AS n FROM (", deepest, ") WHERE n > 0")))
                .isEqualTo(depth + DEEP);
        assertRefused(nest(HUGE, "FROM (", TEN, ")"));
        assertRefused(nest(HUGE, "(", TEN, ")"));
        assertRefused(nest(HUGE, "WITH a AS (", TEN, ") FROM a"));
    }

    @Test
    void chainsOfDefinitions() {
        IntFunction<String> chain = length -> "WITH t0 AS (" + TEN + "), "
                + list(length, ",", i -> "t" + (i + 1) + " AS (SELECT n + 1 AS n FROM t" + i + ")") + " FROM t"
                + length;

        assertThat(value(chain.apply(490))).isEqualTo(490);
        assertRefused(chain.apply(5_000));
    }

    @Test
    void definitionsThatAreEachReadTwice() {
        for (String step : List.of(
                "SELECT a.n + 1 AS n FROM t%1$d AS a JOIN t%1$d AS b ON a.n = b.n",
                "SELECT a.n + 1 AS n FROM t%1$d AS a, t%1$d AS b WHERE a.n = b.n",
                "SELECT n + 1 AS n FROM t%1$d WHERE n IN (FROM t%1$d)",
                "SELECT max(n) + 1 AS n FROM (FROM t%1$d UNION ALL FROM t%1$d)")) {
            String chain = list(200, ",", i -> "t" + (i + 1) + " AS (" + step.formatted(i) + ")");
            assertThat(value("WITH t0 AS (" + TEN + "), " + chain + " SELECT max(n) FROM t200"))
                    .isEqualTo(209);
        }
    }

    @Test
    void chainsThroughDefinitionsThatAreReadTwice() {
        IntFunction<String> link = i -> "t%d AS (FROM t%d UNION ALL FROM t%2$d WHERE n < 0)".formatted(i + 1, i);
        IntFunction<String> chain =
                length -> "WITH t0 AS (" + TEN + "), " + list(length, ",", link) + " SELECT count(*) FROM t" + length;
        assertThat(value(chain.apply(Limits.CHAIN_DEPTH / 3 - 5))).isEqualTo(10);
        assertRefused(chain.apply(Limits.CHAIN_DEPTH));
        IntFunction<String> longLink = i -> "t%d AS (%s INTERSECT FROM t%d)"
                .formatted(i + 1, nest(75, "SELECT DISTINCT n FROM (", "FROM t" + i, ")"), i);
        assertThat(value("WITH t0 AS (" + TEN + "), " + list(15, ",", longLink) + " SELECT count(*) FROM t15"))
                .isEqualTo(10);
    }

    @Test
    void manyTables() {
        IntFunction<String> table = i -> "range(10) AS t" + i + "(n)";
        assertThat(value("SELECT count(*) FROM " + list(60, ",", table) + " WHERE "
                        + list(59, " AND ", i -> "t" + i + ".n = t" + (i + 1) + ".n")))
                .isEqualTo(10);
        assertThat(value("SELECT sum(n)" + TEN + list(60, "", i -> " FULL JOIN " + table.apply(i) + " USING (n)")))
                .isEqualTo(45);
        assertRefused("FROM " + list(HUGE, ",", table));
        assertRefused("FROM " + nest(HUGE, "(", "t", ")"));
        assertRefused("FROM " + nest(HUGE, "t JOIN ", "t", " ON true"));
    }

    @Test
    void manyBranches() {
        assertThat(value("SELECT sum(n) FROM (" + list(5_000, " UNION ALL ", i -> "SELECT " + i + " AS n") + ")"))
                .isEqualTo(12_497_500);
        assertThat(value("SELECT count(*) FROM (" + list(1_000, " UNION ", i -> "SELECT n + " + i + TEN) + ")"))
                .isEqualTo(1_009);
        DataFrame ten = db.sql(TEN);
        assertThat(repeat(1_000, ten, frame -> frame.unionAll(ten)).count()).isEqualTo(10_010);
        assertThat(repeat(60, ten, frame -> frame.intersect(frame)).count()).isEqualTo(10);
        assertRefused(list(HUGE, " EXCEPT ", i -> "SELECT " + i));
    }

    @Test
    void manySubqueries() {
        IntFunction<String> below = i -> "(SELECT count(*) FROM range(" + i + ") AS s(m) WHERE m = n)";
        assertThat(value("SELECT max(" + list(100, " + ", below) + ")" + TEN)).isEqualTo(99);
        assertThat(value("SELECT count(*)" + TEN + " WHERE "
                        + list(100, " AND ", i -> "n IN (FROM range(" + (i + 4) + "))")))
                .isEqualTo(4);
        assertThat(value("SELECT " + list(200, " + ", i -> "count(DISTINCT n % " + (i + 10) + ")") + TEN))
                .isEqualTo(2_000);
        assertRefused("SELECT " + list(5_000, ",", below) + TEN);
    }

    @Test
    void nestedSubqueries() {
        assertThat(value("SELECT " + nest(Limits.QUERY_DEPTH - 10, "(SELECT ", "7", ")")))
                .isEqualTo(7);
        assertThat(value("SELECT max(" + nest(40, "(SELECT ", "n", ")") + ")" + TEN))
                .isEqualTo(9);
        String toOutermost = "EXISTS (FROM range(3) AS s(m) WHERE m < n AND ";
        assertThat(value("SELECT count(*)" + TEN + " WHERE " + nest(25, toOutermost, "true", ")")))
                .isEqualTo(9);
        assertRefused("SELECT " + nest(HUGE, "(SELECT ", "1", ")"));
        assertRefused("SELECT " + nest(HUGE, "1 IN (SELECT ", "1", ")"));
        assertRefused("SELECT " + nest(90, "(SELECT " + "abs(".repeat(50), "1", ")".repeat(51)));
        DataFrame ten = db.sql(TEN);
        assertRefused(() -> repeat(HUGE, ten, frame -> ten.filter(col("n").in(frame))));
        assertRefused(() -> repeat(HUGE, ten, frame -> ten.join(frame, "n")));
    }

    @Test
    void chainsOfViews() {
        db.sql("CREATE VIEW v0 AS" + TEN);
        IntFunction<String> create = i -> "CREATE VIEW v" + (i + 1) + " AS SELECT n + 1 AS n FROM v" + i;
        int last = Limits.QUERY_DEPTH - 10;
        IntStream.range(0, last).forEach(i -> db.sql(create.apply(i)));

        assertThat(value("FROM v" + last)).isEqualTo(last);
        assertRefused(() -> {
            IntStream.range(last, last + 20).forEach(i -> db.sql(create.apply(i)));
            return db.sql("FROM v" + (last + 20));
        });
    }

    @Test
    void chainsOfDataFrameSteps() {
        DataFrame ten = db.sql(TEN);
        UnaryOperator<DataFrame> threeSteps = frame ->
                frame.withColumn("n", col("n").plus(1)).filter(col("n").gt(0)).limit(5);

        assertThat(repeat(165, ten, threeSteps).toList(Long.class)).containsExactly(165L, 166L, 167L, 168L, 169L);
        assertThat(repeat(245, ten, frame -> frame.orderBy("n")).execute()).isEqualTo(10);
        assertThat(repeat(490, ten, DataFrame::distinct).execute()).isEqualTo(10);
        assertThat(ten.filter(repeat(5_000, lit(false), any -> any.or(col("n").eq(3))))
                        .execute())
                .isEqualTo(1);
        assertRefused(() -> repeat(HUGE, ten, threeSteps));
        assertRefused(() -> ten.select(repeat(HUGE, col("n"), sum -> sum.plus(1))));
    }

    private static <T> T repeat(int times, T start, UnaryOperator<T> step) {
        T result = start;
        for (int i = 0; i < times; i++) {
            result = step.apply(result);
        }
        return result;
    }
}
