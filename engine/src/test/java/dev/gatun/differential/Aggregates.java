package dev.gatun.differential;

import java.util.ArrayList;
import java.util.List;

/** Makes the aggregate calls of one SELECT. */
final class Aggregates {
    /** Marks where FILTER and OVER go. The last in a text is that of its outermost call. */
    static final String END_OF_CALL = "/*call*/";

    private final Terms rows;
    private final List<Term> unique;
    private final Dice dice;
    private final Risk risk;

    /** @param unique columns that together tell the rows apart, or none if no such are known */
    Aggregates(Terms rows, List<Term> unique, Dice dice, Risk risk) {
        this.rows = rows;
        this.unique = unique;
        this.dice = dice;
        this.risk = risk;
    }

    /** @param mayBeClose whether results may depend on the order of additions */
    List<Term> calls(boolean mayBeClose) {
        List<Term> calls = new ArrayList<>(dice.several(1, 5, () -> call(mayBeClose, true)));
        for (int left = dice.percent(20) ? dice.size(3) : 0; left > 0; left--) {
            String filter = filter();
            boolean summable = dice.percent(50);
            String argument = summable
                    ? rows.fill("{int}", Risk.NONE)
                    : rows.any(30, Risk.NONE).sql();
            calls.add(new Term("count(DISTINCT " + argument + ")" + filter, Kind.INT));
            if (summable) {
                calls.add(new Term("sum(DISTINCT " + argument + ")" + filter, Kind.INT));
            }
        }
        return calls;
    }

    /** @param mayCollect whether its cost may grow with the size of its frame */
    Term overFrame(boolean mayBeClose, boolean mayCollect) {
        if (dice.percent(8)) {
            return new Term("count(DISTINCT " + rows.any(30, Risk.NONE).sql() + ")" + END_OF_CALL, Kind.INT);
        }
        Term call = call(mayBeClose, mayCollect);
        // DuckDB takes these for first_value and last_value.
        return call.sql().matches("(?s)CAST\\((first|last)\\(.*") ? overFrame(mayBeClose, mayCollect) : call;
    }

    static String withSuffix(String call, String suffix) {
        int end = call.lastIndexOf(END_OF_CALL);
        return call.substring(0, end) + suffix + call.substring(end);
    }

    private Term call(boolean mayBeClose, boolean mayCollect) {
        if (dice.percent(60)) {
            Term call = basic(mayBeClose);
            return call.named(call.sql() + END_OF_CALL);
        }
        Grammar.Rule rule = dice.pick(dice.oneOf(
                AggregateForms.SIMPLE,
                mayBeClose ? AggregateForms.CLOSE : AggregateForms.SIMPLE,
                mayCollect ? AggregateForms.COLLECTING : AggregateForms.SIMPLE,
                mayCollect && !unique.isEmpty() ? AggregateForms.BY_ROW : AggregateForms.SIMPLE));
        String template = (rule.template().contains("#") ? rule.template() : rule.template() + "#")
                .replace("#", END_OF_CALL)
                .replace("<row>", Term.list(unique));
        Term call = new Term(withSuffix(rows.fill(template, Risk.NONE), filter()), rule.kind());
        return AggregateForms.CLOSE.contains(rule)
                ? new Term(call.sql(), Kind.FLOAT, Term.Match.CLOSE)
                : call.amongEquals();
    }

    private Term basic(boolean mayBeClose) {
        String filter = filter();
        Risk allowed = filter.isEmpty() ? risk : risk.whereSkippable();
        return switch (dice.below(mayBeClose ? 13 : 11)) {
            case 0 -> new Term("count(*)" + filter, Kind.INT);
            case 1 -> new Term("count(" + rows.any(30, allowed).sql() + ")" + filter, Kind.INT);
            case 2, 3, 4 -> {
                Term argument = rows.any(30, allowed);
                yield new Term(dice.oneOf("min(", "max(") + argument.sql() + ")" + filter, argument.kind())
                        .amongEquals();
            }
            case 5 -> new Term(rows.fill("sum({int|int|bool})", allowed) + filter, Kind.INT);
            case 6 -> new Term(rows.fill("sum({decimal})", allowed) + filter, Kind.DECIMAL);
            // A running sum may overflow and come back, or not, as the order of the rows has it.
            case 7 ->
                new Term(
                        rows.fill(
                                        risk == Risk.ANYWHERE
                                                ? "sum({wide})"
                                                : "sum(CASE WHEN abs({wide}) < 1e27 THEN $1 END)",
                                        allowed)
                                + filter,
                        Kind.WIDE);
            // Small whole numbers add up exactly in any order.
            case 8 ->
                new Term(
                                rows.fill(
                                                "sum(CASE WHEN abs({float}) < 1e9 OR NOT isfinite($1) THEN floor($1) END)",
                                                allowed)
                                        + filter,
                                Kind.FLOAT)
                        .amongEquals();
            // Before 1970 DuckDB does not round to the nearest microsecond.
            case 9 ->
                new Term(
                        rows.fill("avg(CASE WHEN year({date|timestamp}) >= 1970 THEN $1 END)", allowed) + filter,
                        Kind.TIMESTAMP);
            case 10 -> new Term(rows.fill("avg({time})", allowed) + filter, Kind.TIME);
            case 11 -> new Term(rows.fill("{avg|mean}({int|decimal})", allowed) + filter, Kind.FLOAT, Term.Match.CLOSE);
            // Of one sign, so that nothing cancels and the error stays small beside the sum.
            default -> new Term(rows.fill("{sum|avg}(abs({float}))", allowed) + filter, Kind.FLOAT, Term.Match.CLOSE);
        };
    }

    private String filter() {
        return dice.percent(15)
                ? " FILTER (WHERE " + rows.of(Kind.BOOL, risk.whereSkippable()).sql() + ")"
                : "";
    }
}
