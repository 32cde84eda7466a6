package dev.gatun.differential;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes random expressions over the columns of one scope. */
final class Terms {
    private static final int ATTEMPTS = 4;
    private static final Pattern HOLE = Pattern.compile("\\{([^}]*)}|\\$(\\d)");
    private static final Map<String, Kind> KINDS = Arrays.stream(Kind.values())
            .collect(Collectors.toMap(kind -> kind.name().toLowerCase(Locale.ROOT), Function.identity()));

    private static final Map<Kind, List<Grammar.Rule>> RULES = Stream.concat(
                    Grammar.EXPRESSIONS.stream(), FunctionForms.ALL.stream())
            .filter(rule -> rule.kind() != null)
            .collect(Collectors.groupingBy(Grammar.Rule::kind));

    private final List<Term> columns;
    private final List<Term> literals;
    private final int deepest;
    private final Dice dice;
    private final List<Term> operands = new ArrayList<>();
    /** Made earlier and used again, since the engine computes a repeated part once. */
    private final List<Term> reusable = new ArrayList<>();

    /** @param literals values that the tables hold, so that comparisons with them are sometimes true */
    Terms(List<Term> columns, List<Term> literals, int deepest, Dice dice) {
        this.columns = columns;
        this.literals = literals;
        this.deepest = deepest;
        this.dice = dice;
        for (Term column : columns) {
            if (column.match() == Term.Match.IDENTICAL) {
                operands.add(column);
            } else if (column.match() == Term.Match.EQUAL && column.kind() == Kind.FLOAT) {
                // Both zeros become the positive one.
                operands.add(new Term("(" + column.sql() + " + 0)", Kind.FLOAT));
            }
        }
    }

    static Term literal(String text, String type, Kind kind) {
        return new Term("CAST('" + text.replace("'", "''") + "' AS " + type + ")", kind);
    }

    /** A scope in which {@code term} is used as often as all the other columns. */
    Terms with(Term term) {
        List<Term> more = new ArrayList<>(columns);
        more.addAll(Collections.nCopies(columns.size(), term));
        return new Terms(more, literals, deepest, dice);
    }

    /** A column as it is, or with the given chance an expression of any kind. */
    Term any(int percentComputed, Risk risk) {
        return dice.percent(percentComputed) ? of(kind(), risk) : dice.pick(columns);
    }

    Term of(Kind kind, Risk risk) {
        return new Term(compound(kind, Math.min(deepest, dice.oneOf(1, 1, 2, 2, 3, 4)), risk), kind);
    }

    /** An expression of the same kind as {@code other}, and mostly a column of its family. */
    Term like(Term other) {
        List<Term> alike = ofKind(operands, other.kind());
        List<Term> related = alike.stream()
                .filter(column -> column.family().equals(other.family()))
                .toList();
        if (alike.isEmpty() || dice.percent(10)) {
            return other.kind() == Kind.NULL ? new Term("NULL", Kind.NULL) : of(other.kind(), Risk.NONE);
        }
        return dice.pick(related.isEmpty() ? alike : related);
    }

    /** Fills a template of the {@link Grammar}, mostly with columns. */
    String fill(String template, Risk risk) {
        return fill(template, kind(), Math.min(deepest - 1, dice.oneOf(0, 0, 1, 2)), risk);
    }

    boolean readsColumn(String sql) {
        return operands.stream().anyMatch(operand -> sql.contains(operand.sql()));
    }

    private Kind kind() {
        return operands.isEmpty() || dice.percent(20)
                ? Kind.values()[dice.below(Kind.NULL.ordinal())]
                : dice.pick(operands).kind();
    }

    private String expression(Kind kind, int depth, Risk risk) {
        List<Term> earlier = ofKind(reusable, kind);
        if (depth > 0 && !earlier.isEmpty() && dice.percent(15)) {
            return dice.pick(earlier).sql();
        }
        List<Term> present = ofKind(operands, kind);
        if (present.isEmpty() ? depth >= 0 || (depth == -1 && kind == Kind.SMALL) : depth > 0 && dice.percent(70)) {
            return compound(kind, depth, risk);
        }
        return present.isEmpty() || dice.percent(5)
                ? literal(kind)
                : dice.pick(present).sql();
    }

    /** Reads a column, or else is a literal: DuckDB changes the types around a constant part that it finds to be NULL. */
    private String compound(Kind kind, int depth, Risk risk) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            String sql = applyRule(kind, depth, risk);
            if (readsColumn(sql)) {
                if (risk != Risk.UNAVOIDABLE) {
                    reusable.add(new Term(sql, kind));
                }
                return sql;
            }
            depth = Math.min(depth, 0);
        }
        return literal(kind);
    }

    private String applyRule(Kind kind, int depth, Risk risk) {
        List<Grammar.Rule> own = RULES.getOrDefault(kind, List.of()).stream()
                .filter(rule -> risk != Risk.NONE || !rule.canFail())
                .toList();
        List<Grammar.Rule> failing = own.stream().filter(Grammar.Rule::canFail).toList();
        List<Grammar.Rule> general = Grammar.EXPRESSIONS.stream()
                .filter(rule -> rule.kind() == null && !(rule.choosesAmongEquals() && kind.hasTwins()))
                .toList();
        Grammar.Rule rule = dice.pick(
                own.isEmpty() || dice.percent(kind == Kind.BOOL ? 10 : 30)
                        ? general
                        : !failing.isEmpty() && dice.percent(30) ? failing : own);
        return fill(
                rule.template(),
                rule.kind() == null ? kind : kind(),
                depth - 1,
                rule.skips() ? risk.whereSkippable() : risk);
    }

    private String fill(String template, Kind any, int depth, Risk risk) {
        List<String> filled = new ArrayList<>();
        boolean isChoice = template.matches("(CASE WHEN |if\\()\\{bool}.*");
        return HOLE.matcher(template).replaceAll(hole -> {
            // DuckDB skips the later operands of a call if an earlier one is NULL in every row.
            boolean skippable = !isChoice && filled.stream().anyMatch(this::readsColumn);
            filled.add(
                    hole.group(1) == null
                            ? filled.get(Integer.parseInt(hole.group(2)) - 1)
                            : expand(
                                    dice.oneOf(hole.group(1).split("\\|", -1)),
                                    any,
                                    depth,
                                    skippable ? risk.whereSkippable() : risk));
            return Matcher.quoteReplacement(filled.getLast());
        });
    }

    private String expand(String choice, Kind any, int depth, Risk risk) {
        String name = choice.replaceFirst("^[=*]", "");
        Kind kind = name.equals("any") ? any : KINDS.get(name);
        if (kind == null) {
            return choice;
        }
        return switch (choice.charAt(0)) {
            case '=' -> literal(kind);
            case '*' -> String.join(", ", dice.several(1, dice.oneOf(3, 3, 8, 8, 8, 60), () -> literal(kind)));
            default -> expression(kind, depth, risk);
        };
    }

    private String literal(Kind kind) {
        if (kind == Kind.NULL) {
            return "NULL";
        }
        List<Term> held = ofKind(literals, kind);
        return (held.isEmpty() || dice.percent(25)
                        ? literal(dice.pick(kind.constants), kind.sql, kind)
                        : dice.pick(held))
                .sql();
    }

    private static List<Term> ofKind(List<Term> terms, Kind kind) {
        return terms.stream().filter(term -> term.kind() == kind).toList();
    }
}
