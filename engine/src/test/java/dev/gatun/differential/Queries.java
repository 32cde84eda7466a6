package dev.gatun.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a random query whose result SQL settles. New kinds of FROM item belong in {@link #source}. */
final class Queries {
    /** A SELECT before its ORDER BY. {@code scope} is null unless it may sort by what it does not select. */
    private record Select(String sql, List<Term> columns, boolean ordered, Terms scope) {}

    private final Relation table;
    private final int tableRows;
    private final List<Term> literals;
    private final Dice dice;
    private final Risk risk;
    private int names;

    Queries(Relation table, int tableRows, List<Term> literals, Dice dice, Risk risk) {
        this.table = table;
        this.tableRows = tableRows;
        this.literals = literals;
        this.dice = dice;
        this.risk = risk;
    }

    Relation query() {
        return query(dice.oneOf(0, 0, 0, 1, 1, 2, 3), true);
    }

    private Relation query(int depth, boolean outermost) {
        Relation source = source(depth);
        Risk allowed = outermost ? risk : risk.whereSkippable();
        boolean limited = allowed != Risk.UNAVOIDABLE && dice.percent(30);
        boolean sorted = dice.percent(outermost ? 40 : 15);
        Terms rows = new Terms(source.columns(), literals, dice);
        String from = " FROM " + source.sql();
        String[] guard = rows.fill(dice.pick(Grammar.GUARDS), Risk.NONE).split(" => ", -1);
        if (dice.percent(12) && rows.readsColumn(guard[1])) {
            from += " WHERE " + (dice.percent(40) ? Oracle.andThen(guard[0], guard[1] + " <> 1") : guard[0]);
            rows = rows.with(new Term(guard[1], Kind.INT));
        } else if (dice.percent(outermost ? 40 : 25)) {
            from += " WHERE " + condition(rows);
        }
        Select select = dice.percent(tableRows > Table.LARGE ? 65 : 40)
                ? aggregate(rows, from, allowed, outermost && !sorted && !limited)
                : project(rows, from, allowed, source);
        if (sorted || (limited && !select.ordered() && dice.percent(85))) {
            return sort(select, limited, source.hasId());
        }
        if (limited && !select.ordered()) {
            // Which rows are kept is open, but not how many.
            Term count = new Term("n" + names++, Kind.INT);
            String sql = "SELECT count(*) AS " + count.sql() + " FROM (" + select.sql() + limit() + ")";
            return new Relation(sql, List.of(count), true, List.of());
        }
        return new Relation(select.sql() + (limited ? limit() : ""), select.columns(), select.ordered(), List.of());
    }

    private Relation source(int depth) {
        if (depth == 0) {
            return table;
        }
        Relation inner = query(depth - 1, false);
        String name = "s" + names++;
        String sql = dice.percent(80)
                ? "(" + inner.sql() + ") AS " + name
                : "(WITH " + name + " AS (" + inner.sql() + ") FROM " + name + ")";
        return new Relation(sql, inner.columns(), inner.ordered(), List.of());
    }

    /** Most random conditions hold for no row or for all, so some are made to hold for a part. */
    private String condition(Terms rows) {
        Risk allowed = risk.whereSkippable();
        String random = rows.of(Kind.BOOL, allowed).sql();
        String part = rows.fill("{int} % {2|3|50} {=|<>|<>} {0|1}", allowed);
        return dice.oneOf(
                random, random, random + " IS NOT FALSE", part, part + " OR " + random, part + " AND " + random);
    }

    private Select project(Terms rows, String from, Risk allowed, Relation source) {
        if (dice.percent(8)) {
            return new Select("SELECT *" + from, source.columns(), source.ordered(), rows);
        }
        List<Term> items = dice.several(1, 6, () -> rows.any(60, allowed));
        return dice.percent(15)
                ? select(true, items, from, false, null)
                : select(false, items, from, source.ordered(), rows);
    }

    private Select aggregate(Terms rows, String from, Risk allowed, boolean mayBeClose) {
        int count = dice.percent(4) ? dice.between(17, 30) : dice.oneOf(0, 1, 1, 1, 2, 2, 3, 5);
        List<Term> keys = dice.several(count, count, () -> rows.any(25, allowed).amongEquals());
        List<Term> calls = new Aggregates(rows, dice, allowed).calls(mayBeClose);
        List<Term> results = Stream.concat(keys.stream(), calls.stream()).toList();
        Terms groups = new Terms(results, literals, dice);
        // Close values are matched by the keys of their rows, so then all are selected.
        List<Term> items = new ArrayList<>(
                mayBeClose || dice.percent(60) ? results : dice.several(1, 3, () -> dice.pick(results)));
        items.addAll(dice.several(0, 2, () -> groups.any(100, allowed)));
        // Without GROUP BY, only an aggregate among the items makes this an aggregation.
        items.add(calls.getFirst());
        String clauses = from
                + (keys.isEmpty()
                        ? ""
                        : " GROUP BY " + keys.stream().map(Term::sql).collect(joining(", ")))
                + (dice.percent(20) ? " HAVING " + condition(groups) : "");
        return select(!mayBeClose && dice.percent(10), items, clauses, keys.isEmpty(), null);
    }

    private Select select(boolean distinct, List<Term> items, String clauses, boolean ordered, Terms scope) {
        List<Term> columns = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (Term item : items) {
            columns.add((distinct ? item.amongEquals() : item).named("v" + names++));
            texts.add(item.sql() + " AS " + columns.getLast().sql());
        }
        return new Select(
                "SELECT " + (distinct ? "DISTINCT " : "") + String.join(", ", texts) + clauses,
                columns,
                ordered,
                scope);
    }

    private Relation sort(Select select, boolean limited, boolean hasId) {
        List<Term> columns = select.columns();
        List<Integer> positions =
                dice.shuffled(IntStream.range(0, columns.size()).boxed().toList());
        boolean byId = hasId && select.scope() != null && dice.percent(50);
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
        String order = keys.stream()
                .map(key ->
                        key + dice.oneOf("", " ASC", " DESC", " DESC") + dice.oneOf("", " NULLS FIRST", " NULLS LAST"))
                .collect(joining(", ", " ORDER BY ", limited ? limit() : ""));
        return new Relation(
                select.sql() + order,
                byId ? columns : columns.stream().map(Term::amongEquals).toList(),
                byId || positions.size() == columns.size(),
                byId ? List.of() : positions);
    }

    private String limit() {
        String limit = " LIMIT " + (dice.percent(3) ? 0 : dice.size(2 * tableRows + 1));
        String offset = " OFFSET " + (dice.size(dice.oneOf(3, tableRows / 2 + 1)) - 1);
        return dice.oneOf(limit, limit, limit, limit + offset, limit + offset, offset);
    }
}
