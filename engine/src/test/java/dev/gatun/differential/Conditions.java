package dev.gatun.differential;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes the conditions that pair the rows of two sides: those of joins, and those that correlate subqueries. */
final class Conditions {
    /** Two expressions that can be compared. */
    record Pair(String left, String right) {}

    private static final Set<Kind> NUMBERS = Set.of(Kind.INT, Kind.SMALL, Kind.DECIMAL, Kind.FLOAT);

    private final Queries queries;
    private final Dice dice;

    Conditions(Queries queries, Dice dice) {
        this.queries = queries;
        this.dice = dice;
    }

    /** Mostly keys, and at times something else. */
    String any(List<Term> left, List<Term> right) {
        return dice.percent(70) ? keys(left, right) + residuals(left, right) : other(left, right);
    }

    String keys(List<Term> left, List<Term> right) {
        return String.join(
                " AND ",
                dice.several(
                        1,
                        dice.oneOf(1, 1, 1, 2, 2, 4),
                        () -> compare(left, right, dice.percent(80) ? "=" : "IS NOT DISTINCT FROM")));
    }

    /** Nothing, or conditions that each start with AND. */
    String residuals(List<Term> left, List<Term> right) {
        return String.join("", dice.several(0, dice.oneOf(0, 1, 2), () -> " AND " + other(left, right)));
    }

    /** Mostly two columns that draw on the same values. */
    Pair pair(List<Term> left, List<Term> right) {
        Term ours = dice.pick(left);
        List<Term> related = matching(
                right, term -> !ours.family().isEmpty() && term.family().equals(ours.family()));
        if (related.isEmpty() && dice.percent(70)) {
            return pair(left, right);
        }
        if (related.isEmpty() || dice.percent(15)) {
            boolean anyNumber = NUMBERS.contains(ours.kind()) && dice.percent(40);
            related = matching(right, term -> anyNumber ? NUMBERS.contains(term.kind()) : term.kind() == ours.kind());
        }
        if (related.isEmpty() || dice.percent(10)) {
            String template =
                    dice.oneOf("({int} % 5)", "({int} // 2)", "{small}", "{int}", "left({text}, 1)", "{bool}");
            return new Pair(
                    queries.terms(left).fill(template, Risk.NONE),
                    queries.terms(right).fill(template, Risk.NONE));
        }
        return new Pair(ours.sql(), dice.pick(related).sql());
    }

    private String other(List<Term> left, List<Term> right) {
        return switch (dice.below(8)) {
            case 0, 1, 2 -> compare(left, right, dice.oneOf("<", "<=", ">", ">=", "<>", "IS DISTINCT FROM"));
            case 3 ->
                compare(left, right, dice.oneOf("<", "<=")) + " AND " + compare(left, right, dice.oneOf(">", ">="));
            case 4 -> "(%s OR %s)".formatted(any(left, right), keys(left, right));
            case 5, 6 -> "(" + queries.condition(queries.terms(dice.percent(50) ? left : right)) + ")";
            default ->
                "("
                        + queries.condition(queries.terms(
                                Stream.concat(left.stream(), right.stream()).toList())) + ")";
        };
    }

    private String compare(List<Term> left, List<Term> right, String operator) {
        Pair pair = dice.percent(50) ? pair(left, right) : pair(right, left);
        return "(%s %s %s)".formatted(pair.left(), operator, pair.right());
    }

    private static List<Term> matching(List<Term> terms, Predicate<Term> test) {
        return terms.stream().filter(test).toList();
    }
}
