package dev.gatun.resolve;

import dev.gatun.decorrelate.Subqueries;
import dev.gatun.error.ErrorCode;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.plan.Extents;
import dev.gatun.scope.Names;
import dev.gatun.scope.Parameters;
import dev.gatun.scope.Resolved;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Limits;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What the terms and relations at one place of a query see, apart from columns. A view or a bound query starts afresh. */
final class Context {
    private final RelationResolver statement;
    private final Query query;
    private final Map<String, Resolved> definitions;
    private final @Nullable Enclosing enclosing;

    /** What is the same throughout a query. */
    private static final class Query {
        final Parameters parameters;
        final Extents<Expression> extents = new Extents<>(Expression::children);
        final IdentityHashMap<Relation, Resolved> resolved = new IdentityHashMap<>();
        long reusedSize;

        Query(Parameters parameters) {
            this.parameters = parameters;
        }
    }

    Context(RelationResolver statement, Parameters parameters) {
        this(statement, new Query(parameters), Map.of(), null);
    }

    private Context(
            RelationResolver statement, Query query, Map<String, Resolved> definitions, @Nullable Enclosing enclosing) {
        this.statement = statement;
        this.query = query;
        this.definitions = definitions;
        this.enclosing = enclosing;
    }

    Context defining(Map<String, Resolved> allDefinitions) {
        return new Context(statement, query, allDefinitions, enclosing);
    }

    Context inside(Enclosing nearest) {
        return new Context(statement, query, definitions, nearest);
    }

    TypeRules rules() {
        return statement.rules();
    }

    Subqueries subqueries() {
        return statement.subqueries();
    }

    Parameters parameters() {
        return query.parameters;
    }

    /** The WITH queries in reach, by {@link Names#key}. */
    Map<String, Resolved> definitions() {
        return definitions;
    }

    /** Null outside subqueries. */
    @Nullable
    Enclosing enclosing() {
        return enclosing;
    }

    Resolved resolve(Relation relation) {
        return statement.resolve(relation, this);
    }

    void remember(Relation relation, Resolved resolved) {
        query.resolved.put(relation, resolved);
    }

    /** What the very same relation gave earlier, unless that depended on where it stood. */
    @Nullable
    Resolved recall(Relation relation) {
        Resolved resolved = query.resolved.get(relation);
        return resolved == null || subqueries().isCorrelated(resolved.plan()) ? null : resolved;
    }

    /** Every recursion into a term goes between this and {@link #leave}. */
    void enter(Term term) {
        statement.enter(term);
    }

    void leave() {
        statement.leave();
    }

    /** Typing adds nodes and repeats operands, so a term within the limits can give an expression past them. */
    void checkExtent(Expression expression, Term term) {
        Extents.Extent extent = query.extents.of(expression);
        if (extent.depth() > Limits.EXPRESSION_DEPTH) {
            throw Limits.expressionTooDeep(term.position());
        }
        if (extent.size() > Limits.EXPRESSION_SIZE) {
            throw Limits.expressionTooLarge(term.position());
        }
    }

    /** The value of {@code constant}, which {@code term} gave, as {@code type}. */
    Value evaluate(Expression constant, Type type, Term term) {
        if (constant.anyMatch(Expression.Input.class::isInstance)) {
            throw Errors.unsupported(term.position(), "a subquery or an outer column in place of a constant");
        }
        if (constant.isVolatile()) {
            statement.markUnrepeatable();
        }
        return Errors.locating(term.position(), () -> ConstantEvaluator.evaluate(rules().cast(constant, type)));
    }

    /** The value of a constant as a BIGINT, or nothing if it is null. */
    OptionalLong evaluateBigint(Expression constant, Term term) {
        return evaluate(constant, PrimitiveType.BIGINT, term) instanceof Value.Integral integral
                ? OptionalLong.of(integral.bits().longValueExact())
                : OptionalLong.empty();
    }

    /** Accounts for one more copy of what {@code alias} stands for, and returns it. */
    Expression reuse(Expression expression, Term.Name alias) {
        query.reusedSize += query.extents.of(expression).size();
        if (query.reusedSize > Limits.EXPRESSION_SIZE) {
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
