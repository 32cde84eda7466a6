package dev.gatun.differential;

import java.util.ArrayList;
import java.util.List;

/** Makes recursive queries that end after a few rounds. */
final class Recursions {
    private final Queries queries;
    private final Dice dice;

    Recursions(Queries queries, Dice dice) {
        this.queries = queries;
        this.dice = dice;
    }

    /** Its columns are a step, a number and a text that change, and one value that is carried along. */
    Relation query(Scope scope) {
        Queries.Filtered start = queries.filtered(scope.dividedBy(10), false);
        Term carried = start.terms().any(10, Risk.NONE).amongEquals();
        List<Term> columns = List.of(
                new Term(queries.name("v"), Kind.SMALL),
                new Term(queries.name("v"), Kind.INT),
                new Term(queries.name("v"), Kind.TEXT),
                carried.named(queries.name("v")));
        String name = queries.name("w");
        Relation previous = queries.sources.aliased(
                Relation.unordered(name, columns, start.source().rows()));
        String step = previous.columns().getFirst().sql();

        List<Term> readable = new ArrayList<>(previous.columns());
        String from = previous.sql();
        if (dice.percent(60)) {
            Relation table = queries.sources.aliased(queries.sources.storedTable(scope));
            String join = " %s %s ON %s = abs(%s %% %d)"
                    .formatted(
                            dice.oneOf("JOIN", "JOIN", "LEFT JOIN"),
                            table.sql(),
                            table.columns().getFirst().sql(),
                            previous.columns().get(1).sql(),
                            table.rows() + 1);
            from += join;
            readable.addAll(table.columns());
        }
        Terms rows = queries.terms(readable);
        int rounds = dice.between(1, 6);
        // Without ALL, a recursion may also end by coming back to rows that it has.
        boolean cycles = dice.percent(25);
        String next = cycles
                ? "(%s + 1) %% %d, (%s %% 7 * 3) %% 7, %s"
                        .formatted(
                                step,
                                rounds,
                                readable.get(1).sql(),
                                readable.get(2).sql())
                : step + " + 1, " + changing(rows);
        String where = (cycles ? "true" : step + " < " + rounds)
                + (dice.percent(30) ? " AND (" + queries.condition(rows) + ")" : "");
        String sql = "WITH RECURSIVE %s(%s) AS (SELECT 0, %s, %s%s UNION%s SELECT %s, %s FROM %s WHERE %s) FROM %s"
                .formatted(
                        name,
                        Term.list(columns),
                        changing(start.terms()),
                        carried.sql(),
                        start.clauses(),
                        cycles || dice.percent(30) ? "" : " ALL",
                        next,
                        readable.get(3).sql(),
                        from,
                        where,
                        name);
        return Relation.unordered(sql, columns, start.source().rows() * (cycles ? 7 : 1) * (rounds + 1));
    }

    private static String changing(Terms rows) {
        return rows.fill("TRY_CAST({int} AS BIGINT), left(CAST({text} AS VARCHAR), 20)", Risk.NONE);
    }
}
