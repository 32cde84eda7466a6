package dev.gatun.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a random query whose result SQL settles. Its helpers make the parts that read several tables. */
final class Queries {
    /** FROM and WHERE, what they read, and the expressions over it. */
    record Filtered(String clauses, Relation source, Terms terms) {}

    /** A SELECT before its ORDER BY. {@code scope} is null unless it may sort by what it does not select. */
    private record Select(String sql, List<Term> columns, boolean ordered, Terms scope) {}

    final Sources sources;
    final Joins joins;
    final Conditions conditions;
    final Subqueries subqueries;

    /** Whether it made a join that is a cross product until the optimizer finds its conditions. */
    boolean hasCommaJoin;

    private final List<Relation> tables;
    private final List<Term> literals;
    private final Dice dice;
    private final Risk risk;
    /** Most queries are brief, since those cost far less and find nearly as much. */
    private final boolean brief;

    private int names;

    Queries(Counter counter, List<Relation> tables, List<Term> literals, Dice dice, Risk risk) {
        this.sources = new Sources(this, dice);
        this.joins = new Joins(this, counter, dice);
        this.conditions = new Conditions(this, dice);
        this.subqueries = new Subqueries(this, dice);
        this.tables = tables;
        this.literals = literals;
        this.dice = dice;
        this.risk = risk;
        this.brief = dice.percent(85);
    }

    Relation query() {
        return tables.size() == 1
                ? query(Scope.of(tables, brief ? dice.oneOf(0, 0, 0, 1) : dice.below(4)), true)
                : sources.query(Scope.of(tables, brief ? dice.below(2) : dice.between(1, 2)), true);
    }

    String name(String prefix) {
        return prefix + names++;
    }

    Terms terms(List<Term> columns) {
        // Queries over several tables are long enough with shallow expressions.
        return new Terms(columns, literals, tables.size() > 1 ? 1 : brief ? 2 : 4, dice);
    }

    Relation query(Scope scope, boolean outermost) {
        Filtered input = filtered(scope, outermost);
        Relation source = input.source();
        Risk allowed = outermost ? risk : risk.whereSkippable();
        boolean limited = allowed != Risk.UNAVOIDABLE && dice.percent(scope.hasOneTable() ? 30 : 15);
        boolean sorted = dice.percent(outermost ? 40 : 15);
        boolean mayBeClose = outermost && !sorted && !limited;
        if (dice.percent(5)) {
            return distinctOn(input, limited);
        }
        Select select = allowed != Risk.UNAVOIDABLE && dice.percent(scope.hasOneTable() ? 25 : 12)
                ? windowed(input.terms(), source.key(), input.clauses(), source.rows(), mayBeClose)
                : dice.percent(source.rows() > Table.LARGE ? 65 : 45)
                        ? aggregate(scope, input, allowed, mayBeClose)
                        : project(scope, input, allowed);
        if (sorted || (limited && !select.ordered() && dice.percent(85))) {
            return sort(select, limited, source);
        }
        if (limited && !select.ordered()) {
            // Which rows are kept is open, but not how many.
            Term count = new Term(name("n"), Kind.INT);
            String sql = "SELECT count(*) AS " + count.sql() + " FROM (" + select.sql() + limit(source) + ")";
            return new Relation(sql, List.of(count), true, List.of(), 1);
        }
        String sql = select.sql() + (limited ? limit(source) : "");
        return new Relation(sql, select.columns(), select.ordered(), List.of(), source.rows());
    }

    Filtered filtered(Scope scope, boolean outermost) {
        Joins.From from = scope.hasOneTable()
                ? new Joins.From(sources.onlyItem(scope))
                : joins.from(
                        scope, outermost ? dice.size(brief ? 3 : 5) : brief ? dice.oneOf(1, 1, 1, 2) : dice.size(3));
        Relation source = from.relation();
        Terms rows = terms(source.columns());
        List<String> where = new ArrayList<>(from.conditions());
        if (scope.isCorrelated() && dice.percent(75)) {
            where.add(conditions.any(scope.outer(), source.columns()));
        }
        if (wantsSubquery(scope, 35)) {
            String subquery = subqueries.predicate(scope, source.columns(), source.rows(), source);
            where.add(dice.percent(75) ? subquery : "(" + subquery + " OR " + condition(rows) + ")");
        }
        String[] guard = rows.fill(dice.pick(Grammar.GUARDS), Risk.NONE).split(" => ", -1);
        if (dice.percent(12) && rows.readsColumn(guard[1])) {
            where.add(dice.percent(40) ? Oracle.andThen(guard[0], guard[1] + " <> 1") : guard[0]);
            rows = rows.with(new Term(guard[1], Kind.INT));
        } else if (dice.percent(outermost ? 40 : 25)) {
            where.add("(" + condition(rows) + ")");
        }
        String clauses = " FROM " + from.text() + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
        return new Filtered(clauses, source, rows);
    }

    /** Most random conditions hold for no row or for all, so some are made to hold for a part. */
    String condition(Terms rows) {
        Risk allowed = risk.whereSkippable();
        String random = rows.of(Kind.BOOL, allowed).sql();
        String part = rows.fill("{int} % {2|3|50} {=|<>|<>} {0|1}", allowed);
        return dice.oneOf(
                random, random, random + " IS NOT FALSE", part, part + " OR " + random, part + " AND " + random);
    }

    private boolean wantsSubquery(Scope scope, int percent) {
        return !scope.hasOneTable() && scope.depth() > 0 && dice.percent(percent);
    }

    private Select project(Scope scope, Filtered input, Risk allowed) {
        Relation source = input.source();
        String from = input.clauses();
        if (dice.percent(8) && from.startsWith(" FROM " + source.sql())) {
            return new Select("SELECT *" + from, source.columns(), source.ordered(), input.terms());
        }
        Terms rows = wantsSubquery(scope, 30)
                ? input.terms().with(subqueries.term(scope, source.columns(), source.rows(), source))
                : scope.isCorrelated() && dice.percent(30)
                        ? input.terms().with(dice.pick(scope.outer()))
                        : input.terms();
        List<Term> items = dice.several(1, 6, () -> rows.any(scope.hasOneTable() ? 60 : 20, allowed));
        return dice.percent(15)
                ? select(true, items, from, false, null)
                : select(false, items, from, source.ordered(), rows);
    }

    private Select windowed(Terms rows, List<Term> unique, String clauses, long rowCount, boolean mayBeClose) {
        Windows windows = new Windows(this, rows, unique, rowCount, dice);
        // Close values are matched by the keys of their rows.
        List<Term> items = new ArrayList<>(unique);
        items.addAll(dice.several(0, 2, () -> rows.any(10, Risk.NONE)));
        items.addAll(dice.several(1, 4, () -> windows.call(mayBeClose && !unique.isEmpty())));
        return select(false, items, clauses + windows.clauses(), false, null);
    }

    /** Sorted by all its columns, so that the first row of each key is settled. */
    private Relation distinctOn(Filtered input, boolean limited) {
        Terms rows = input.terms();
        Select select = select(
                false, dice.several(1, 4, () -> rows.any(20, Risk.NONE).amongEquals()), input.clauses(), false, null);
        List<Term> keys = dice.several(
                1,
                2,
                () -> dice.percent(60)
                        ? dice.pick(select.columns())
                        : new Term(rows.fill("({int} % 5)", Risk.NONE), Kind.INT));
        String sql = "SELECT DISTINCT ON (" + Term.list(keys) + ")"
                + select.sql().substring("SELECT".length())
                + order(dice.shuffled(select.columns()).stream().map(Term::sql).toList())
                + (limited ? limit(input.source()) : "");
        return new Relation(
                sql, select.columns(), true, List.of(), input.source().rows());
    }

    private Select aggregate(Scope scope, Filtered input, Risk allowed, boolean mayBeClose) {
        Relation source = input.source();
        // An aggregate of a subquery that reads only outer columns would belong to the outer query.
        Terms rows = !scope.isCorrelated() && wantsSubquery(scope, 10)
                ? input.terms().with(subqueries.term(scope, source.columns(), source.rows(), source))
                : input.terms();
        int count = dice.percent(4) ? dice.between(17, 30) : dice.oneOf(0, 1, 1, 1, 2, 2, 3, 5);
        List<Term> keys = dice.several(count, count, () -> rows.any(25, allowed).amongEquals());
        List<Term> calls = new ArrayList<>(new Aggregates(rows, source.key(), dice, allowed).calls(mayBeClose));
        boolean hasSets = count >= 1
                && count <= 3
                && keys.stream().allMatch(key -> rows.readsColumn(key.sql()))
                && dice.percent(30);
        if (hasSets) {
            calls.add(new Term("GROUPING(" + Term.list(dice.shuffled(keys)) + ")", Kind.INT));
        }
        String groupBy = keys.isEmpty() ? "" : " GROUP BY " + (hasSets ? groupingSets(keys) : Term.list(keys));
        List<Term> results = Stream.concat(keys.stream(), calls.stream()).toList();
        List<Term> plainKeys = keys.stream().filter(source.columns()::contains).toList();
        boolean withSubquery = wantsSubquery(scope, 20);
        Terms groups = withSubquery
                ? terms(results).with(subqueries.term(scope, plainKeys, source.rows(), source))
                : terms(results);
        if (!keys.isEmpty() && !mayBeClose && !withSubquery && allowed != Risk.UNAVOIDABLE && dice.percent(15)) {
            return windowed(groups, hasSets ? List.of() : keys, input.clauses() + groupBy, source.rows(), false);
        }
        // Close values are matched by the keys of their rows, so then all are selected.
        List<Term> items = new ArrayList<>(
                mayBeClose || dice.percent(60) ? results : dice.several(1, 3, () -> dice.pick(results)));
        items.addAll(dice.several(0, 2, () -> groups.any(100, allowed)));
        // Without GROUP BY, only an aggregate among the items makes this an aggregation.
        items.add(calls.getFirst());
        // A condition on the keys may be tested first, and so spare some rows.
        boolean filtered = allowed != Risk.UNAVOIDABLE && dice.percent(withSubquery ? 60 : 20);
        String clauses = input.clauses() + groupBy + (filtered ? " HAVING " + condition(groups) : "");
        return select(!mayBeClose && dice.percent(10), items, clauses, keys.isEmpty(), null);
    }

    private String groupingSets(List<Term> keys) {
        String rest = Term.list(keys.subList(1, keys.size()));
        if (dice.percent(60)) {
            String form = dice.oneOf("ROLLUP", "CUBE");
            return rest.isEmpty() || dice.percent(70)
                    ? form + " (" + Term.list(keys) + ")"
                    : keys.getFirst().sql() + ", " + form + " (" + rest + ")";
        }
        List<List<Term>> sets =
                new ArrayList<>(dice.several(0, 3, () -> dice.shuffled(keys).subList(0, dice.below(keys.size() + 1))));
        sets.addAll(
                dice.percent(50) ? List.of(keys) : keys.stream().map(List::of).toList());
        return dice.shuffled(sets).stream()
                .map(set -> "(" + Term.list(set) + ")")
                .collect(joining(", ", " GROUPING SETS (", ")"));
    }

    private Select select(boolean distinct, List<Term> items, String clauses, boolean ordered, Terms scope) {
        List<Term> columns = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Term item : items) {
            columns.add((distinct ? item.amongEquals() : item).named(name("v")));
            texts.add(item.sql() + " AS " + columns.getLast().sql());
        }
        return new Select(
                "SELECT " + (distinct ? "DISTINCT " : "") + String.join(", ", texts) + clauses,
                columns,
                ordered,
                scope);
    }

    private Relation sort(Select select, boolean limited, Relation source) {
        List<Term> columns = select.columns();
        List<Integer> positions =
                dice.shuffled(IntStream.range(0, columns.size()).boxed().toList());
        boolean byId = source.hasId() && select.scope() != null && dice.percent(50);
        if (byId || (!limited && dice.percent(50))) {
            positions = positions.subList(0, dice.size(positions.size()));
        }
        List<String> keys = new ArrayList<>();
        positions.forEach(position -> keys.add(dice.oneOf(columns.get(position).sql(), String.valueOf(position + 1))));
        if (byId) {
            keys.add(
                    dice.below(keys.size() + 1),
                    select.scope().any(50, risk.whereSkippable()).sql());
            keys.add("id");
        }

        return new Relation(
                select.sql() + order(keys) + (limited ? limit(source) : ""),
                byId ? columns : columns.stream().map(Term::amongEquals).toList(),
                byId || positions.size() == columns.size(),
                byId ? List.of() : positions,
                source.rows());
    }

    private String order(List<String> keys) {
        return keys.stream().map(key -> key + direction(dice)).collect(joining(", ", " ORDER BY ", ""));
    }

    static String direction(Dice dice) {
        return dice.oneOf("", " ASC", " DESC", " DESC") + dice.oneOf("", " NULLS FIRST", " NULLS LAST");
    }

    private String limit(Relation source) {
        int rows = (int) source.rows();
        String limit = " LIMIT " + (dice.percent(3) ? 0 : dice.size(2 * rows + 1));
        String offset = " OFFSET " + (dice.size(dice.oneOf(3, rows / 2 + 1)) - 1);
        return dice.oneOf(limit, limit, limit, limit + offset, limit + offset, offset);
    }
}
