package dev.gatun.resolve;

import dev.gatun.decorrelate.Subqueries;
import dev.gatun.decorrelate.Variables;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves UNNEST in FROM. On the right of an inner or left join, its list may be computed from the left side. */
final class UnnestResolver {
    private UnnestResolver() {}

    static Resolved alone(Context context, Relation.Unnest unnest) {
        LogicalPlan oneRow = context.resolve(Relation.Values.ONE_EMPTY_ROW).plan();
        Expression list = list(context, unnest, Scope.EMPTY);
        LogicalPlan plan = Unnests.plan(oneRow, List.of(list), null, unnest.numbered(), context.subqueries());
        return new Resolved(plan, scope(unnest, list));
    }

    /** Null unless the join's right side is an UNNEST that reads its left side. */
    static @Nullable Resolved joined(Context context, Relation.Join join, Resolved left) {
        Relation.Alias alias = join.right() instanceof Relation.Alias named ? named : null;
        if (!((alias == null ? join.right() : alias.input()) instanceof Relation.Unnest unnest)) {
            return null;
        }
        Expression list = list(context, unnest, left.scope());
        if (Variables.isConstantPerRun(list)) {
            return null;
        }
        Scope own = scope(unnest, list);
        Scope both = left.scope().followedBy(alias == null ? own : StepResolver.renamed(own, alias));
        Expression condition = join.match() instanceof Relation.Join.On(Term on)
                ? new RowResolver(context, both, "ON").condition(on)
                : new Expression.Literal(Value.TRUE);
        boolean outer = join.kind() == JoinKind.LEFT;
        if (!(outer || join.kind() == JoinKind.INNER)
                || !(join.match() instanceof Relation.Join.On || join.match().equals(Relation.Join.Using.ALL_PAIRS))) {
            throw Errors.at(
                    unnest.position(),
                    ErrorCode.UNSUPPORTED,
                    "an UNNEST of the left side's columns needs a comma, CROSS JOIN, or an inner or left join with ON");
        }
        if (outer && Variables.readsSubquery(condition)) {
            throw Errors.unsupported(unnest.position(), "a subquery in the ON of a left join with UNNEST");
        }
        Subqueries subqueries = context.subqueries();
        LogicalPlan plan =
                Unnests.plan(left.plan(), List.of(list), outer ? condition : null, unnest.numbered(), subqueries);
        return new Resolved(outer ? plan : subqueries.filter(plan, condition), both);
    }

    private static Expression list(Context context, Relation.Unnest unnest, Scope visible) {
        Term.Call call = new Term.Call("unnest", unnest.arguments(), unnest.position());
        Expression list = Unnests.operand(call, new RowResolver(context, visible, "the argument of UNNEST"));
        if (list.type() instanceof ListType) {
            return list;
        }
        throw Errors.at(unnest.position(), ErrorCode.TYPE_MISMATCH, "UNNEST in FROM takes a list, not " + list.type());
    }

    private static Scope scope(Relation.Unnest unnest, Expression list) {
        int width = unnest.numbered() ? 2 : 1;
        return Scope.of(
                "unnest",
                List.of("unnest", "ordinality").subList(0, width),
                List.of(((ListType) list.type()).element(), PrimitiveType.BIGINT));
    }
}
