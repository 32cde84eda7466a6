package dev.gatun.differential;

import java.util.List;
import java.util.Optional;

/**
 * Makes subqueries in expressions. Each method takes the {@code columns} that the subquery may read, the number of
 * {@code rows} that it is asked about, and the FROM {@code source} that has both, or null if there is none.
 */
final class Subqueries {
    private final Queries queries;
    private final Dice dice;

    Subqueries(Queries queries, Dice dice) {
        this.queries = queries;
        this.dice = dice;
    }

    Term term(Scope scope, List<Term> columns, long rows, Relation source) {
        return dice.percent(40)
                ? new Term(predicate(scope, columns, rows, source), Kind.BOOL)
                : scalar(scope, columns, rows, source);
    }

    String predicate(Scope scope, List<Term> columns, long rows, Relation source) {
        String not = dice.oneOf("", "NOT ");
        if (columns.isEmpty() || dice.percent(35)) {
            String body = dice.percent(70)
                    ? "SELECT " + dice.oneOf("*", "1")
                            + body(scope, columns, rows, source).clauses()
                    : queries.sources.query(inner(scope, columns, rows), false).sql();
            return "(" + not + "EXISTS (" + body + "))";
        }
        if (dice.percent(65)) {
            Queries.Filtered body = body(scope, columns, rows, source);
            Conditions.Pair pair =
                    queries.conditions.pair(columns, body.source().columns());
            if (dice.percent(10)) {
                Conditions.Pair second =
                        queries.conditions.pair(columns, body.source().columns());
                return "((%s, %s) %sIN (SELECT %s, %s%s))"
                        .formatted(pair.left(), second.left(), not, pair.right(), second.right(), body.clauses());
            }
            String operator =
                    dice.percent(80) ? not + "IN" : dice.oneOf("<", ">=", "<>", "=") + dice.oneOf(" ANY", " ALL");
            return "(%s %s (SELECT %s%s))".formatted(pair.left(), operator, pair.right(), body.clauses());
        }
        Term scalar = scalar(scope, columns, rows, source);
        String other = queries.terms(columns).like(scalar).sql();
        return "(%s %s %s)".formatted(other, dice.oneOf("=", "<", ">=", "<>", "IS DISTINCT FROM"), scalar.sql());
    }

    /** Gives at most one row. */
    private Term scalar(Scope scope, List<Term> columns, long rows, Relation source) {
        List<Term> integers =
                columns.stream().filter(column -> column.kind() == Kind.INT).toList();
        if (!integers.isEmpty() && dice.percent(15)) {
            Relation table = queries.sources.aliased(queries.sources.storedTable(scope));
            Term value = dice.pick(table.columns());
            return value.named("(SELECT %s FROM %s WHERE %s = %s)"
                    .formatted(
                            value.sql(),
                            table.sql(),
                            table.columns().getFirst().sql(),
                            dice.pick(integers).sql()));
        }
        Queries.Filtered body = body(scope, columns, rows, source);
        if (dice.percent(20)) {
            Term value = body.terms().any(20, Risk.NONE).amongEquals();
            return value.named("(SELECT %s%s ORDER BY 1%s LIMIT 1%s)"
                    .formatted(value.sql(), body.clauses(), dice.oneOf("", " DESC"), dice.oneOf("", "", " OFFSET 1")));
        }
        List<Term> calls = new Aggregates(
                        queries.terms(body.source().columns()), body.source().key(), dice, Risk.NONE)
                .calls(false);
        Terms group = queries.terms(calls);
        Term computed = group.any(30, Risk.NONE);
        Term value = group.readsColumn(computed.sql()) ? computed : calls.getFirst();
        String having = dice.percent(15) ? " HAVING " + queries.condition(group) : "";
        return value.named("(SELECT " + value.sql() + body.clauses() + having + ")");
    }

    /** The FROM and WHERE of a subquery. */
    private Queries.Filtered body(Scope scope, List<Term> columns, long rows, Relation source) {
        if (source != null && !columns.isEmpty() && !scope.isCorrelated() && dice.percent(rows > 1000 ? 60 : 25)) {
            // Paired as a join is, so that both sides can be large.
            Relation table = queries.sources.item(scope.deeper());
            Optional<String> condition =
                    queries.joins.condition(scope, Relation.unordered(source.sql(), columns, rows), table, false);
            if (condition.isPresent()) {
                return new Queries.Filtered(
                        " FROM " + table.sql() + " WHERE " + condition.get(), table, queries.terms(table.columns()));
            }
        }
        return queries.filtered(inner(scope, columns, rows), false);
    }

    private Scope inner(Scope scope, List<Term> columns, long rows) {
        boolean correlated = scope.isCorrelated() || (!columns.isEmpty() && dice.percent(70));
        return (correlated ? scope.correlated(columns, rows) : scope).deeper();
    }
}
