package dev.gatun.differential;

import java.util.ArrayList;
import java.util.List;

/** Makes the aggregate calls of one SELECT. */
final class Aggregates {
    private final Terms rows;
    private final Dice dice;
    private final Risk risk;

    Aggregates(Terms rows, Dice dice, Risk risk) {
        this.rows = rows;
        this.dice = dice;
        this.risk = risk;
    }

    /** @param mayBeClose whether results may depend on the order of additions */
    List<Term> calls(boolean mayBeClose) {
        List<Term> calls = new ArrayList<>(dice.several(1, 5, () -> call(mayBeClose)));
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

    private Term call(boolean mayBeClose) {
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
