package dev.gatun.bench.query;

import static dev.gatun.bench.query.Query.ordered;
import static dev.gatun.bench.query.Query.unordered;

import dev.gatun.bench.data.Shop;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.util.ArrayList;
import java.util.List;

/** Each kind of join, between the events of a shop and its other tables. */
public final class JoinsSuite implements Suite {
    private static final List<Query> QUERIES = List.of(
            unordered("join-dense-1k", """
                    SELECT district, count(*), sum(quantity) FROM events JOIN stores USING (store)
                    GROUP BY district"""),
            unordered("join-dense-100k", """
                    SELECT brand, sum(quantity * price) FROM events JOIN products USING (product) GROUP BY brand"""),
            unordered("join-sparse-1m", """
                    SELECT tier, count(*), sum(amount) FROM events JOIN customers USING (customer) GROUP BY tier"""),
            ordered("join-sparse-10m", """
                    SELECT count(*), sum(a.quantity), sum(b.score) FROM events a JOIN events b ON a.id = b.id"""),
            unordered("join-text-100k", """
                    SELECT rating, count(*), sum(amount) FROM events JOIN sellers USING (seller) GROUP BY rating"""),
            ordered("join-two-keys", """
                    SELECT count(*), sum(amount) FROM events JOIN customers USING (customer, region)"""),
            ordered("join-many-to-many", """
                    SELECT count(*), sum(quantity * rebate) FROM events JOIN offers USING (product)"""),
            unordered("join-selective-rows", """
                    SELECT id, url, title FROM events JOIN products USING (product) WHERE brand = 7"""),
            ordered("join-left", """
                    SELECT count(*), count(tier), sum(quantity + coalesce(tier, 0))
                    FROM events e LEFT JOIN customers c ON e.customer = c.customer AND tier < 2"""),
            ordered("join-full", """
                    SELECT count(*), count(id), count(tier)
                    FROM (SELECT * FROM events WHERE score < 0.2) e FULL JOIN customers USING (customer)"""),
            ordered("join-semi", """
                    SELECT count(*), sum(tier) FROM customers
                    WHERE customer IN (SELECT customer FROM events WHERE kind = 'refund')"""),
            ordered("join-anti", """
                    SELECT count(*), sum(quantity) FROM events e
                    WHERE NOT EXISTS (SELECT * FROM offers o WHERE o.product = e.product AND rebate > 40)"""),
            ordered("join-sorted", """
                    SELECT count(*), sum(units * terms) FROM invoices JOIN invoice_lines USING (invoice)"""),
            unordered("join-non-equi", """
                    SELECT band, count(*) FROM events JOIN bands ON amount >= low AND amount < high GROUP BY band"""),
            unordered("join-star", """
                    SELECT district, tier, count(*), sum(quantity * price)
                    FROM events e, stores s, products p, customers c, sellers v
                    WHERE e.store = s.store AND e.product = p.product AND e.customer = c.customer
                      AND e.seller = v.seller AND district < 10 AND brand < 50 AND rating > 2
                    GROUP BY district, tier"""));

    @Override
    public void run(Session session) throws Exception {
        List<Table> tables = new ArrayList<>(List.of(SingleTableSuite.events(session, Table.Form.LOADED)));
        for (Shop table : Shop.values()) {
            tables.add(
                    new Table(table.tableName(), Table.Form.LOADED, () -> table.file(session.data(), session.scale())));
        }
        new Workload("joins: Gatun on loaded tables", tables, QUERIES, List.of()).run(session);
    }
}
