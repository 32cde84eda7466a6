package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.extend.JavaAggregate;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaAggregatesTest extends EngineFixture {
    private static final String ROWS =
            "(SELECT n, n % 5 AS few, n * 7919 % 20011 AS many, nullif(n % 11, 0) AS v FROM range(%d) t(n))";

    static final class Total implements JavaAggregate<Total, Long> {
        private long total;

        public void add(long value) {
            total += value;
        }

        public void add(String text, int times) {
            total += (long) text.length() * times;
        }

        @Override
        public void merge(Total other) {
            total += other.total;
        }

        @Override
        public Long result() {
            return total;
        }
    }

    static final class Joined implements JavaAggregate<Joined, String> {
        private final StringBuilder text = new StringBuilder();

        public void add(String part) {
            text.append(part);
        }

        @Override
        public void merge(Joined other) {
            text.append(other.text);
        }

        @Override
        public String result() {
            return text.toString();
        }

        @Override
        public boolean takesNulls() {
            return true;
        }
    }

    record Failing(String step, Error error) implements JavaAggregate<Failing, Boolean> {
        public void add(long value) {
            reach(value == 77 ? "add" : "");
        }

        @Override
        public void merge(Failing other) {
            reach("merge");
        }

        @Override
        public Boolean result() {
            reach("result");
            return true;
        }

        private void reach(String reached) {
            if (step.equals(reached)) {
                throw error;
            }
        }
    }

    @Test
    void agreesWithTheBuiltInSum() {
        db.registerAggregate("total", Total::new);
        String many = " FROM " + ROWS.replace("%d", "400000");
        String some = " FROM " + ROWS.replace("%d", "20000");
        for (String query : List.of(
                "SELECT agg(v), agg(DISTINCT v), agg(v) FILTER (few = 1), agg(v) FILTER (n < 0), agg(3)" + many,
                "SELECT few, agg(v), agg(v::TINYINT)" + many + " GROUP BY ROLLUP (few)",
                "SELECT many, agg(v)" + many + " GROUP BY many HAVING agg(n) > 0",
                "SELECT n, agg(v), agg(v ORDER BY few)" + some + " GROUP BY n",
                "SELECT n, agg(v) OVER (PARTITION BY few), agg(v) OVER (ORDER BY many)" + some,
                "SELECT n, agg(v) OVER (ORDER BY n ROWS BETWEEN v + few PRECEDING AND 99 FOLLOWING EXCLUDE CURRENT ROW)"
                        + some + " WHERE v > 0",
                "SELECT n, agg(DISTINCT v) OVER (ORDER BY n ROWS 5 PRECEDING)" + some,
                "SELECT m, (SELECT agg(v)" + some + " WHERE few = m) FROM range(7) u(m)")) {
            List<String> expected = rows(db.sql(query.replace("agg", "sum") + " ORDER BY ALL"));
            assertThat(rows(db.sql(query.replace("agg", "total") + " ORDER BY ALL")))
                    .as(query)
                    .isNotEmpty()
                    .isEqualTo(expected);
        }
        assertThat(rows(db.sql("FROM range(3) t(n)").aggregate(Expressions.call("total", "abc", 2))))
                .containsExactly("18");
    }

    @Test
    void takesRowsInOrderAndNullsIfItAsks() {
        db.registerAggregate("joined", Joined::new);
        assertThat(rows(db.sql("SELECT joined(s ORDER BY n DESC) FROM (VALUES (1, 'a'), (3, 'c'), (2, NULL)) t(n, s)")))
                .containsExactly("cnulla");
    }

    @Test
    void whatItThrowsFailsOnlyItsQuery() {
        for (String step : List.of("add", "merge", "result")) {
            Error error = new AssertionError(step);
            db.registerAggregate("failing", () -> new Failing(step, error));
            assertThat(catchThrowable(
                            () -> db.sql("SELECT failing(n) OVER (ORDER BY n ROWS 99 PRECEDING) FROM range(1000) t(n)")
                                    .execute()))
                    .hasMessage("aggregate failing threw " + error)
                    .cause()
                    .isSameAs(error);
            assertIdleAndUsable(db);
        }
    }
}
