package dev.gatun.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes FROM clauses of several items. Each join is counted as it is made, so that few are empty and none is huge. */
final class Joins {
    /** {@code text} with {@code conditions} in WHERE has the rows of {@code relation}. */
    record From(Relation relation, int items, String text, List<String> conditions) {
        From(Relation relation) {
            this(relation, 1, relation.sql(), List.of());
        }
    }

    private static final int ATTEMPTS = 4;
    private static final int MOST_LATERAL_ROWS = 200;
    private static final List<String> KINDS =
            List.of("JOIN", "JOIN", "INNER JOIN", "LEFT JOIN", "LEFT OUTER JOIN", "RIGHT JOIN", "FULL JOIN");

    private final Queries queries;
    private final Counter counter;
    private final Dice dice;

    Joins(Queries queries, Counter counter, Dice dice) {
        this.queries = queries;
        this.counter = counter;
        this.dice = dice;
    }

    From from(Scope scope, int items) {
        boolean commas = dice.percent(25);
        Relation joined = queries.sources.item(scope);
        List<String> texts = new ArrayList<>(List.of(joined.sql()));
        List<String> conditions = new ArrayList<>();
        for (int item = 1; item < items && joined.rows() <= scope.mostRows(); item++) {
            if (!commas && scope.depth() > 0 && joined.rows() <= MOST_LATERAL_ROWS && dice.percent(15)) {
                joined = lateral(scope, joined);
                texts.add("LATERAL");
                continue;
            }
            Relation right = queries.sources.item(scope.isCorrelated() ? scope.dividedBy(joined.rows()) : scope);
            String kind = commas ? "JOIN" : dice.percent(15) ? dice.oneOf("SEMI JOIN", "ANTI JOIN") : dice.pick(KINDS);
            Optional<String> condition = condition(scope, joined, right, !commas && dice.percent(50));
            if (condition.isPresent()) {
                joined = join(scope, joined, kind, right, condition.get());
                texts.add(right.sql());
                conditions.add(condition.get());
            }
        }
        queries.hasCommaJoin |= commas && texts.size() > 1;
        return commas
                ? new From(joined, texts.size(), String.join(", ", dice.shuffled(texts)), conditions)
                : new From(joined, texts.size(), joined.sql(), List.of());
    }

    /** A condition that pairs a bearable number of rows with bearable work, if one turns up. */
    Optional<String> condition(Scope scope, Relation left, Relation right, boolean mayPairNone) {
        Conditions conditions = queries.conditions;
        if (scope.isCorrelated()) {
            List<Term> others = new ArrayList<>(left.columns());
            if (dice.percent(20)) {
                others.addAll(scope.outer());
            }
            return Optional.of(conditions.any(others, right.columns()));
        }
        boolean needsKeys = left.rows() * right.rows() > Scope.MOST_PAIRS;
        for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
            String condition = needsKeys
                    ? conditions.keys(left.columns(), right.columns())
                    : dice.percent(5) ? "true" : conditions.any(left.columns(), right.columns());
            long pairs = counter.count(scope.counting(left.sql() + " JOIN " + right.sql() + " ON " + condition));
            if (pairs <= scope.mostRows() && (pairs > 0 || mayPairNone || attempt == ATTEMPTS)) {
                return Optional.of(
                        needsKeys ? condition + conditions.residuals(left.columns(), right.columns()) : condition);
            }
        }
        return Optional.empty();
    }

    /** A query that joins tables by the names of their columns, with USING or NATURAL. */
    Relation byName(Scope scope) {
        boolean natural = dice.percent(40);
        List<String> keys = dice.shuffled(Table.KEYS).subList(0, dice.size(3));
        // After a join of another kind, DuckDB widens the merged column of a full join to the types of all the sides.
        List<String> kinds = dice.percent(25) ? List.of("FULL JOIN") : KINDS.subList(0, KINDS.indexOf("FULL JOIN"));
        List<Term> merged = new ArrayList<>();
        List<Term> others = new ArrayList<>();
        List<Term> qualified = new ArrayList<>();
        String from = "";
        long rows = 1;
        for (int item = dice.between(2, 3); item > 0; item--) {
            Relation table = queries.sources.storedTable(scope.isCorrelated() ? scope.dividedBy(rows) : scope);
            String alias = queries.name("r");
            Term other = dice.pick(table.columns());
            Term renamed = other.named(queries.name("v"));
            String side = "(SELECT %s, %s AS %s FROM %s) AS %s"
                    .formatted(String.join(", ", keys), other.sql(), renamed.sql(), table.sql(), alias);
            String longer = from.isEmpty()
                    ? side
                    : natural
                            ? from + " NATURAL " + dice.pick(kinds) + " " + side
                            : from + " " + dice.pick(kinds) + " " + side + " USING (" + String.join(", ", keys) + ")";
            long count =
                    scope.isCorrelated() ? rows * Math.max(1, table.rows()) : counter.count(scope.counting(longer));
            if (from.isEmpty() || count <= scope.mostRows()) {
                from = longer;
                rows = count;
                merged = keys.stream().map(table::column).toList();
                others.add(renamed);
                merged.forEach(key -> qualified.add(key.named(alias + "." + key.sql())));
            }
        }
        List<Term> named = dice.several(0, 3, () -> dice.pick(qualified));
        List<Term> columns =
                Stream.of(merged, others, named).flatMap(List::stream).toList();
        String items = (dice.percent(50) ? "*" : Term.list(columns.subList(0, columns.size() - named.size())))
                + named.stream().map(column -> ", " + column.sql()).collect(joining());
        return Relation.unordered("SELECT " + items + " FROM " + from, columns, rows);
    }

    private Relation lateral(Scope scope, Relation left) {
        Scope inner = scope.correlated(left.columns(), left.rows()).deeper();
        Relation right = queries.sources.derived(queries.sources.query(inner, false));
        String sql = left.sql()
                + dice.oneOf(" CROSS JOIN LATERAL %s", " JOIN LATERAL %s ON true", " LEFT JOIN LATERAL %s ON true")
                        .formatted(right.sql());
        return Relation.unordered(
                sql,
                Stream.concat(left.columns().stream(), right.columns().stream()).toList(),
                scope.isCorrelated() ? left.rows() * Math.max(1, right.rows()) : counter.count(scope.counting(sql)));
    }

    private Relation join(Scope scope, Relation left, String kind, Relation right, String condition) {
        boolean filters = !KINDS.contains(kind);
        List<Term> columns = filters
                ? left.columns()
                : Stream.concat(left.columns().stream(), right.columns().stream())
                        .toList();
        long pairs = Math.max(1, left.rows()) * Math.max(1, right.rows());
        String on = " ON " + condition;
        if (scope.depth() > 0 && pairs <= scope.mostRows() && dice.percent(10)) {
            // DuckDB lets a subquery read both sides of an inner join only.
            List<Term> read =
                    kind.equals("JOIN") ? columns : dice.oneOf(left, right).columns();
            on += dice.oneOf(" AND ", " OR ") + queries.subqueries.predicate(scope, read, pairs, null);
        }
        String sql = on.equals(" ON true") && kind.equals("JOIN")
                ? left.sql() + " CROSS JOIN " + right.sql()
                : left.sql() + " " + kind + " " + right.sql() + on;
        long rows = filters ? left.rows() : scope.isCorrelated() ? pairs : counter.count(scope.counting(sql));
        return Relation.unordered(sql, columns, rows);
    }
}
