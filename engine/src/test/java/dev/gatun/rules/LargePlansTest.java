package dev.gatun.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.optimize.Optimizer;
import dev.gatun.optimize.Rule;
import dev.gatun.syntax.Limits;
import java.util.EnumSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Plans as large as tools generate stay about their size, and fit a default stack. Runaway work meets the timeout. */
class LargePlansTest {
    private final Tables tables = Tables.random(1);

    @AutoClose
    private final Runner runner = new Runner();

    private static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    /** {@code w0} is {@code first}, and each later one is {@code step} over the one before. */
    private static String chain(int length, String first, String step) {
        return "WITH w0 AS (" + first + "), "
                + list(length, ", ", index -> "w" + (index + 1) + " AS (" + step.formatted("w" + index, index) + ")")
                + " SELECT * FROM w" + length;
    }

    private void check(String sql) {
        assertThat(runner.assertSameRows(tables.resolve(sql), EnumSet.allOf(Rule.class), "a large plan"))
                .isTrue();
    }

    @Test
    void longConditions() {
        String join = "SELECT ak FROM a LEFT JOIN b ON ak = bk WHERE ";
        check(join + list(1_000, " OR ", value -> "bk = " + value));
        check(join + list(1_000, " OR ", value -> "(ax = " + value + " AND bx > " + value + " AND az = bz)"));
        check(join + list(1_000, " AND ", value -> "ax * " + value + " <> bx - 1"));
        check(join + "ak IN (" + list(10_000, ", ", value -> "" + value) + ")");
    }

    @Test
    void manyColumns() {
        String wide = "(SELECT " + list(1_000, ", ", column -> "ak + " + column + " AS c" + column) + " FROM a)";
        check("SELECT * FROM " + wide + " l JOIN " + wide + " r ON "
                + list(1_000, " AND ", column -> "l.c" + column + " = r.c" + column) + " WHERE l.c7 > 8");
    }

    @Test
    void manyBranches() {
        check("SELECT * FROM (" + list(1_000, " UNION ALL ", part -> "SELECT ak, " + part + " AS part FROM a")
                + ") WHERE part % 2 = 0 AND ak > 1");
    }

    @Test
    void aConstantReachesEveryTableOfALongJoin() {
        String sql = "SELECT t0.ax FROM " + list(60, ", ", table -> "a t" + table) + " WHERE t30.ak = 9 AND "
                + list(59, " AND ", table -> "t" + table + ".ak = t" + (table + 1) + ".ak");
        String plan = PlanText.of(Optimizer.optimize(tables.resolve(sql)));
        assertThat(plan.split(Pattern.quote("filter[ak = 9]"), -1)).hasSize(61);
        assertThat(plan).doesNotContain("INNER[]");
    }

    @Test
    void projectionsThatEachDoubleAnExpression() {
        check(chain(200, "SELECT ak FROM a", "SELECT (ak + ak) %% 5 AS ak FROM %s") + " WHERE ak > 1");
    }

    @Test
    void sharedPlansThatAreEachReadTwice() {
        check(chain(
                60,
                "SELECT ak, ax FROM a",
                "SELECT ak, ax FROM %1$s WHERE ak > 2 AND ax <> %2$s + 9 UNION ALL"
                        + " SELECT ax, ak FROM %1$s WHERE ak <= 2 AND ax <> %2$s + 99"));
    }

    @Test
    void theLongestChain() {
        String steps =
                chain(Limits.PLAN_DEPTH / 4 - 5, "SELECT ak FROM a", "SELECT ak + 1 AS ak FROM %s WHERE ak <> -%s");
        check(steps);
        check("SELECT min(ak) FROM (" + steps + ") UNION ALL SELECT min(ak) FROM (" + steps + ")");
    }
}
