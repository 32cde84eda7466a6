package dev.gatun.bench.query;

import static dev.gatun.bench.query.Query.ordered;

import java.util.List;

/** Each sums up its rows, so that the time is the operator's and not that of handing them over. */
final class OperatorQueries {
    static final List<Query> ALL = List.of(
            window("window-rank", "rank() OVER (PARTITION BY store ORDER BY quantity)"),
            window("window-lag", "id % 9 * lag(quantity IGNORE NULLS) OVER (PARTITION BY product ORDER BY id)"),
            window("window-whole", "avg(amount) OVER (PARTITION BY product)"),
            window("window-running", "sum(quantity) OVER (ORDER BY id)"),
            window("window-rows", "max(score) OVER (PARTITION BY region ORDER BY id ROWS 100 PRECEDING)"),
            window("window-range", """
                    avg(quantity) OVER (PARTITION BY store ORDER BY happened RANGE INTERVAL 7 DAY PRECEDING)"""),
            ordered("window-top", """
                    SELECT count(*), sum(score) FROM (SELECT score FROM events
                        QUALIFY row_number() OVER (PARTITION BY store ORDER BY score DESC) <= 3)"""),
            ordered("distinct-on", """
                    SELECT count(*), sum(score)
                    FROM (SELECT DISTINCT ON (product) score FROM events ORDER BY product, id)"""),
            grouped("rollup", "sum(quantity)", "ROLLUP (region, store, kind)"),
            grouped("cube", "avg(amount)", "CUBE (region, kind, city)"),
            ordered("intersect-all", """
                    SELECT count(*), sum(product) FROM (SELECT product FROM events WHERE region < 5
                        INTERSECT ALL SELECT product FROM events WHERE score < 0.5)"""),
            ordered("except-all", """
                    SELECT count(*), max(seller)
                    FROM (SELECT seller FROM events EXCEPT ALL SELECT seller FROM events WHERE score < 0.5)"""),
            ordered("lateral", """
                    SELECT count(*), sum(score) FROM range(1000) AS s(n),
                        LATERAL (SELECT score FROM events WHERE store = n ORDER BY score LIMIT 5)"""),
            ordered("recursion-wide", """
                    WITH RECURSIVE reached(product) AS (SELECT 1 UNION SELECT (e.id % 100000)::INTEGER
                        FROM reached JOIN events AS e USING (product) WHERE region < 3)
                    SELECT count(*), sum(product) FROM reached"""),
            ordered("recursion-deep", """
                    WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM t WHERE n < 2000)
                    SELECT sum(n) FROM t"""),
            grouped("statistics", "stddev(amount) + corr(amount, score)", "store"),
            grouped("quantiles", "median(amount) + quantile_disc(quantity, 0.9)", "store"),
            grouped("mode", "mode(product % 7 * (product % 3))", "region"),
            grouped("arg-max", "length(arg_max(url, score)) + bool_or(quantity > 99)::INTEGER", "product"),
            grouped("ordered-text", "strpos(string_agg(seller, ',' ORDER BY id), '77')", "product"),
            grouped("list", "len(list(quantity))", "product"),
            // The estimates differ, so the answer is only whether they are near the truth.
            grouped("sketches", """
                    (approx_count_distinct(visit) / count(*) BETWEEN 0.4 AND 1.6
                        AND approx_quantile(score, 0.5) BETWEEN 0.4 AND 0.6)::INTEGER""", "region"));

    private OperatorQueries() {}

    private static Query window(String name, String call) {
        return ordered(name, "SELECT count(x), sum(x) FROM (SELECT " + call + " AS x FROM events)");
    }

    private static Query grouped(String name, String call, String keys) {
        return ordered(
                name, "SELECT count(x), sum(x) FROM (SELECT " + call + " AS x FROM events GROUP BY " + keys + ")");
    }
}
