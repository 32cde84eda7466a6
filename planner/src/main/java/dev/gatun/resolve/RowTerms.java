package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.typing.RowRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves the terms that read a row, such as {@code (a, b) < (1, 2)}. */
final class RowTerms {
    private final TermResolver resolver;
    private final RowRules rules;

    RowTerms(TermResolver resolver) {
        this.resolver = resolver;
        this.rules = new RowRules(resolver.rules);
    }

    /** Null unless {@code term} is a row, or compares nothing but rows. */
    @Nullable
    Expression resolve(Term term, List<Term> operands) {
        if (Terms.isRow(term)) {
            if (operands.isEmpty()) {
                throw Errors.at(term.position(), ErrorCode.SYNTAX, "syntax error: the brackets are empty");
            }
            List<Expression> values = resolver.resolveAll(operands);
            return Errors.locating(term.position(), () -> rules.struct(values));
        }
        if (operands.isEmpty() || !operands.stream().allMatch(Terms::isRow)) {
            return null;
        }
        Term row = operands.getFirst();
        return switch (term) {
            case Term.Compare compare -> compare(compare.comparison(), row, compare.right(), term);
            case Term.DistinctFrom distinct -> compare(Comparison.NOT_EQUAL, row, distinct.right(), term);
            case Term.Between between ->
                new Expression.And(List.of(
                        compare(Comparison.GREATER_OR_EQUAL, row, between.low(), term),
                        compare(Comparison.LESS_OR_EQUAL, row, between.high(), term)));
            case Term.In in -> {
                List<List<Expression>> rows =
                        operands.stream().map(this::values).toList();
                yield Errors.locating(in.position(), () -> rules.in(rows.getFirst(), rows.subList(1, rows.size())));
            }
            default -> null;
        };
    }

    private Expression compare(Comparison comparison, Term left, Term right, Term whole) {
        List<Expression> first = values(left);
        List<Expression> second = values(right);
        return Errors.locating(whole.position(), () -> rules.compare(comparison, first, second));
    }

    private List<Expression> values(Term row) {
        List<Term> values = Terms.values(row);
        // Resolving an empty row as a whole refuses it.
        return resolver.resolveAll(values.isEmpty() ? List.of(row) : values);
    }
}
