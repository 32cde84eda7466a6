package dev.gatun.bench.query;

import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.count;
import static dev.gatun.Expressions.desc;
import static dev.gatun.Expressions.sum;
import static dev.gatun.bench.query.Query.ordered;
import static dev.gatun.bench.query.Query.unordered;

import dev.gatun.bench.data.Events;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.util.List;

/** Each kind of work that one table allows, on millions of rows and on a thousand. */
public final class SingleTableSuite implements Suite {
    public static final int EVENT_ROWS = 10_000_000;

    public static final Query LARGE_GROUP_BY = unordered(
            "group-int-1m", "SELECT customer, count(*), sum(amount), max(quantity) FROM events GROUP BY customer");

    private static final int SMALL_ROWS = 1_000;

    // Without ORDER BY, both engines keep the order of the source through a filter and a LIMIT.
    private static final List<Query> LARGE = List.of(
            ordered("filter-selective", "SELECT id, amount, url FROM events WHERE product = 4242 AND score < 0.5"),
            ordered("filter-wide", "SELECT id, quantity, amount * 1.2, seller FROM events WHERE score > 0.4"),
            ordered("filter-text", """
                    SELECT count(*), sum(l_quantity) FROM lineitem
                    WHERE l_shipinstruct = 'COLLECT COD' AND l_commitdate < l_receiptdate"""),
            ordered("like-contains", "SELECT count(*) FROM lineitem WHERE l_comment LIKE '%special%requests%'"),
            ordered("like-prefix", """
                    SELECT count(*), avg(amount) FROM events WHERE url LIKE 'https://shop.example/outdoor/%'"""),
            ordered("in-lists", """
                    SELECT count(*), sum(amount) FROM events
                    WHERE kind IN ('cart', 'purchase', 'refund') AND store IN (3, 14, 159, 265, 358, 589, 793, 979)"""),
            ordered("case", """
                    SELECT sum(CASE WHEN l_shipmode IN ('AIR', 'REG AIR') THEN l_extendedprice ELSE 0 END),
                           sum(CASE WHEN l_quantity < 10 THEN 1 WHEN l_quantity < 30 THEN 2 ELSE 3 END)
                    FROM lineitem"""),
            ordered("date-parts", """
                    SELECT year(happened) AS y, month(happened) AS m, count(*), sum(quantity) FROM events
                    GROUP BY y, m ORDER BY y, m"""),
            ordered("aggregate-nullable", """
                    SELECT count(amount), sum(amount), min(amount), max(score), avg(quantity), max(happened)
                    FROM events"""),
            ordered("aggregate-decimal", """
                    SELECT sum(l_extendedprice * (1 + l_tax)), min(l_shipdate), max(l_partkey) FROM lineitem"""),
            unordered(
                    "group-int-10", "SELECT region, count(*), sum(quantity), avg(amount) FROM events GROUP BY region"),
            unordered("group-int-1k", "SELECT store, sum(amount), min(score), max(score) FROM events GROUP BY store"),
            unordered("group-int-100k", "SELECT product, count(*), sum(quantity) FROM events GROUP BY product"),
            LARGE_GROUP_BY,
            unordered("group-int-10m", "SELECT id, count(*), sum(quantity) FROM events GROUP BY id"),
            unordered("group-dictionary-1k", "SELECT city, count(*), avg(amount) FROM events GROUP BY city"),
            unordered("group-text-100k", "SELECT seller, count(*), sum(amount) FROM events GROUP BY seller"),
            unordered("group-text-1m", "SELECT visit, count(*), max(happened) FROM events GROUP BY visit"),
            unordered("group-keys-100k", """
                    SELECT region, kind, store, count(*), sum(amount) FROM events GROUP BY region, kind, store"""),
            unordered("group-keys-10m", """
                    SELECT seller, product, count(*), sum(quantity) FROM events GROUP BY seller, product"""),
            ordered("top-rows", "SELECT id, amount, url FROM events ORDER BY amount DESC, id LIMIT 100"),
            ordered("top-groups", """
                    SELECT l_partkey, sum(l_extendedprice) AS total FROM lineitem
                    GROUP BY l_partkey ORDER BY total DESC, l_partkey LIMIT 10"""),
            ordered("limit", "SELECT * FROM lineitem WHERE l_quantity > 45 LIMIT 1000"));

    private static final Query SMALL_FILTER =
            ordered("small-filter", "SELECT id, amount FROM events WHERE score > 0.5");
    private static final Query SMALL_SUM =
            ordered("small-aggregate", "SELECT count(*), sum(amount) FROM events WHERE quantity > 50");
    private static final Query SMALL_TOP = ordered(
            "small-top-groups",
            "SELECT kind, sum(amount) AS total FROM events GROUP BY kind ORDER BY total DESC LIMIT 3");
    private static final List<Query> SMALL = List.of(
            SMALL_FILTER,
            SMALL_FILTER.asDataFrame(
                    db -> db.table("events").filter(col("score").gt(0.5)).select("id", "amount")),
            SMALL_SUM,
            SMALL_SUM.asDataFrame(
                    db -> db.table("events").filter(col("quantity").gt(50)).aggregate(count(), sum("amount"))),
            SMALL_TOP,
            SMALL_TOP.asDataFrame(db -> db.table("events")
                    .groupBy("kind")
                    .aggregate(sum("amount").as("total"))
                    .orderBy(desc("total"))
                    .limit(3)));

    @Override
    public void run(Session session) throws Exception {
        List<Table> large = List.of(TpchSuite.lineitem(session), events(session));
        new Workload("single-table: Gatun straight over Arrow files", large, LARGE, List.of()).run(session);

        Table small = new Table("events", Table.Form.ARROW_BATCHES, () -> Events.file(session.data(), SMALL_ROWS));
        new Workload("single-table: Gatun over 1,000 registered Arrow rows", List.of(small), SMALL, List.of())
                .run(session);
    }

    public static Table events(Session session) {
        return events(session, Table.Form.ARROW_FILE);
    }

    static Table events(Session session, Table.Form form) {
        return new Table("events", form, () -> Events.file(session.data(), session.scaled(EVENT_ROWS)));
    }
}
