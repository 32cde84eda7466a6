package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.Term;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.util.OptionalLong;

/** What the terms of one query share, whichever columns they see. */
final class Context {
    private final TypeRules rules;
    private final Parameters parameters;
    private final Extents<Expression> extents = new Extents<>(Expression::children);
    private int depth;
    private long reusedSize;

    Context(TypeRules rules, Parameters parameters) {
        this.rules = rules;
        this.parameters = parameters;
    }

    TypeRules rules() {
        return rules;
    }

    Parameters parameters() {
        return parameters;
    }

    /** Every recursion into a term goes between this and {@link #leave}. */
    void enter(Term term) {
        if (depth == Limits.EXPRESSION_DEPTH) {
            throw Limits.expressionTooDeep(term.position());
        }
        depth++;
    }

    void leave() {
        depth--;
    }

    /** Typing adds nodes and repeats operands, so a term within the limits can give an expression past them. */
    void checkExtent(Expression expression, Term term) {
        Extents.Extent extent = extents.of(expression);
        if (extent.depth() > Limits.EXPRESSION_DEPTH) {
            throw Limits.expressionTooDeep(term.position());
        }
        if (extent.size() > Limits.EXPRESSION_SIZE) {
            throw Limits.expressionTooLarge(term.position());
        }
    }

    /** The value of {@code constant}, which {@code term} gave, as {@code type}. */
    Value evaluate(Expression constant, Type type, Term term) {
        return Errors.locating(term.position(), () -> ConstantEvaluator.evaluate(rules.cast(constant, type)));
    }

    /** The value of a constant as a BIGINT, or nothing if it is null. */
    OptionalLong evaluateBigint(Expression constant, Term term) {
        return evaluate(constant, PrimitiveType.BIGINT, term) instanceof Value.Integral integral
                ? OptionalLong.of(integral.bits().longValueExact())
                : OptionalLong.empty();
    }

    /** Accounts for one more copy of what {@code alias} stands for, and returns it. */
    Expression reuse(Expression expression, Term.Name alias) {
        reusedSize += extents.of(expression).size();
        if (reusedSize > Limits.EXPRESSION_SIZE) {
            throw Limits.expressionTooLarge(alias.position());
        }
        if (expression.isVolatile()) {
            throw Errors.at(
                    alias.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "alias \"" + alias.name() + "\" gives another value each time, so it cannot be reused",
                    "Compute it in a subquery.");
        }
        return expression;
    }
}
