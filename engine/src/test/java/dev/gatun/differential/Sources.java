package dev.gatun.differential;

import java.util.List;

/** Makes the items of FROM, and the queries that combine others: set operations and WITH. */
final class Sources {
    private final Queries queries;
    private final Dice dice;

    Sources(Queries queries, Dice dice) {
        this.queries = queries;
        this.dice = dice;
    }

    /** The FROM of a query over one table, whose rows keep their order. */
    Relation onlyItem(Scope scope) {
        if (scope.depth() == 0) {
            return scope.tables().getFirst();
        }
        Relation inner = queries.query(scope.deeper(), false);
        String name = queries.name("s");
        String sql = dice.percent(80)
                ? "(" + inner.sql() + ") AS " + name
                : "(WITH " + name + " AS (" + inner.sql() + ") FROM " + name + ")";
        return new Relation(sql, inner.columns(), inner.ordered(), List.of(), inner.rows());
    }

    /** An item whose columns are named through an alias of its own. */
    Relation item(Scope scope) {
        if (scope.depth() == 0 || dice.percent(55)) {
            return aliased(scope.table(dice));
        }
        if (dice.percent(15)) {
            Joins.From nested = queries.joins.from(scope.deeper(), 2);
            Relation join = nested.relation();
            return nested.items() == 1 ? join : Relation.unordered("(" + join.sql() + ")", join.columns(), join.rows());
        }
        return derived(query(scope.deeper(), false));
    }

    /** A query of any shape. */
    Relation query(Scope scope, boolean outermost) {
        return switch (dice.below(14)) {
            case 0, 3 -> setOperation(scope);
            case 1 -> queries.joins.byName(scope);
            case 2 -> with(scope, outermost);
            case 4 ->
                scope.isCorrelated() ? queries.query(scope, outermost) : new Recursions(queries, dice).query(scope);
            default -> queries.query(scope, outermost);
        };
    }

    /** A table that is no WITH query, and so has the {@link Table#KEYS}. */
    Relation storedTable(Scope scope) {
        List<Relation> stored = scope.tables().stream().filter(Relation::hasId).toList();
        return new Scope(stored, scope.with(), scope.outer(), scope.mostRows(), 0).table(dice);
    }

    Relation aliased(Relation table) {
        String alias = queries.name("r");
        return Relation.unordered(table.sql() + " AS " + alias, qualified(alias, table.columns()), table.rows());
    }

    Relation derived(Relation query) {
        String alias = queries.name("r");
        if (dice.percent(85)
                && query.columns().stream().allMatch(column -> column.sql().matches("v\\d+"))) {
            return Relation.unordered(
                    "(" + query.sql() + ") AS " + alias, qualified(alias, query.columns()), query.rows());
        }
        List<Term> columns = renamed(query.columns());
        return Relation.unordered(
                "(%s) AS %s(%s)".formatted(query.sql(), alias, Term.list(columns)),
                qualified(alias, columns),
                query.rows());
    }

    private Relation with(Scope scope, boolean outermost) {
        Relation shared = queries.query(scope.depth() > 0 ? scope.deeper() : scope, false);
        String name = queries.name("w");
        List<Term> columns = renamed(shared.columns());
        String definition = "%s(%s) AS (%s)".formatted(name, Term.list(columns), shared.sql());
        Relation body =
                queries.query(scope.defining(Relation.unordered(name, columns, shared.rows()), definition), outermost);
        return new Relation(
                "WITH " + definition + " " + body.sql(), body.columns(), body.ordered(), body.sortedBy(), body.rows());
    }

    private Relation setOperation(Scope scope) {
        String operator = dice.percent(50)
                ? "UNION ALL"
                : dice.oneOf("UNION", "INTERSECT", "EXCEPT", "INTERSECT ALL", "EXCEPT ALL");
        int count = dice.oneOf(2, 2, 3, 4);
        Scope part = scope.isCorrelated() ? scope.dividedBy(count) : scope;
        Relation first = queries.query(part, false);
        StringBuilder sql = new StringBuilder("(" + first.sql() + ")");
        long rows = first.rows();
        for (int branch = 1; branch < count; branch++) {
            Queries.Filtered input = queries.filtered(part, false);
            List<Term> items = first.columns().stream()
                    .map(column -> input.terms().like(column))
                    .toList();
            sql.append(" " + operator + " SELECT ").append(Term.list(items)).append(input.clauses());
            rows += input.source().rows();
        }
        List<Term> columns = operator.equals("UNION ALL")
                ? first.columns()
                : first.columns().stream().map(Term::amongEquals).toList();
        return Relation.unordered(sql.toString(), columns, rows);
    }

    private List<Term> renamed(List<Term> columns) {
        return columns.stream().map(column -> column.named(queries.name("v"))).toList();
    }

    private static List<Term> qualified(String alias, List<Term> columns) {
        return columns.stream()
                .map(column -> column.named(alias + "." + column.sql()))
                .toList();
    }
}
