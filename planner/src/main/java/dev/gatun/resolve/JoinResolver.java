package dev.gatun.resolve;

import dev.gatun.decorrelate.Subqueries;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scope.Names;
import dev.gatun.scope.Resolved;
import dev.gatun.scope.Scope;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves a join's condition, and names its columns. */
final class JoinResolver {
    private final Context context;
    private final JoinKind kind;
    private final Relation.Join.@Nullable AsOf asOf;
    private final Resolved left;
    private final Resolved right;
    private final Scope both;

    /** What the right side reads of the left, if it is lateral. */
    private final Map<Expression.Input, Expression> arguments;

    private JoinResolver(Context context, Relation.Join join, Resolved left) {
        Enclosing leftSide = new Enclosing(new RowResolver(context, left.scope(), "FROM"));
        this.context = context;
        this.kind = join.kind();
        this.asOf = join.match() instanceof Relation.Join.AsOf nearest ? nearest : null;
        this.left = left;
        this.right = context.inside(leftSide).resolve(join.right());
        this.both = left.scope().followedBy(right.scope());
        this.arguments = leftSide.arguments();
    }

    static Resolved resolve(Context context, Relation.Join join, Resolved left) {
        Resolved unnested = UnnestResolver.joined(context, join, left);
        if (unnested != null) {
            return unnested;
        }
        JoinResolver resolver = new JoinResolver(context, join, left);
        if (resolver.isLateral() && join.kind() != JoinKind.INNER && join.kind() != JoinKind.LEFT) {
            throw Errors.at(
                    join.right() instanceof Relation.Alias alias ? alias.position() : null,
                    ErrorCode.INVALID_ARGUMENT,
                    "a subquery that reads the tables before it needs a comma, CROSS JOIN, or an inner or left join");
        }
        return resolver.matching(join.match());
    }

    private Resolved matching(Relation.Join.Match match) {
        return switch (match) {
            case Relation.Join.On(Term condition) ->
                on(List.of(new RowResolver(context, both, "ON").condition(condition)));
            case Relation.Join.Using using -> using(using.columns());
            case Relation.Join.Natural natural -> using(commonNames(natural.position()));
            case Relation.Join.AsOf nearest -> matching(nearest.match());
        };
    }

    private boolean isLateral() {
        return context.subqueries().reads(right.plan(), arguments.keySet());
    }

    private Resolved on(List<Expression> conditions) {
        Subqueries subqueries = context.subqueries();

        if (asOf != null && isLateral()) {
            throw Errors.unsupported(asOf.position(), "a lateral ASOF JOIN");
        }
        LogicalPlan plan = asOf != null
                ? AsOf.join(kind, left.plan(), right.plan(), conditions, asOf.position())
                : isLateral()
                        ? subqueries.lateral(kind, left.plan(), right.plan(), arguments, conditions)
                        : subqueries.join(kind, left.plan(), right.plan(), conditions);
        return new Resolved(plan, kind.givesRightColumns() ? both : left.scope());
    }

    private List<Term.Name> commonNames(@Nullable Position position) {
        List<Term.Name> names = left.visible().scope().names().stream()
                .map(name -> new Term.Name(null, name, position))
                .filter(name -> right.scope().find(name) >= 0)
                .toList();
        if (names.isEmpty()) {
            throw Errors.at(
                    position,
                    ErrorCode.NOT_FOUND,
                    "the sides of the NATURAL JOIN have no column name in common",
                    "For all pairs of rows, use CROSS JOIN.");
        }
        return names;
    }

    private Resolved using(List<Term.Name> names) {
        Map<Integer, Integer> partners = new LinkedHashMap<>();
        List<Expression> conditions = new ArrayList<>();
        for (Term.Name name : names) {
            int first = column(left.scope(), name);
            int second = left.scope().columns().size() + column(right.scope(), name);
            partners.put(first, second);
            Comparison comparison = asOf != null && conditions.size() == names.size() - 1
                    ? Comparison.GREATER_OR_EQUAL
                    : Comparison.EQUAL;
            conditions.add(Errors.locating(
                    name.position(), () -> context.rules().compare(comparison, both.input(first), both.input(second))));
        }
        Resolved joined = on(conditions);
        return partners.isEmpty() || !kind.givesRightColumns() ? joined : merge(joined.plan(), partners, names);
    }

    private static int column(Scope side, Term.Name name) {
        int column = side.find(name);
        if (column < 0) {
            throw Names.notFound("USING column", name.name(), side.names(), name.position());
        }
        side.columns().get(column).checkReadable(name.position());
        return column;
    }

    /** A merged column stands where the left one does. It is the left one itself, unless the join pads that side. */
    private Resolved merge(LogicalPlan join, Map<Integer, Integer> partners, List<Term.Name> names) {
        Set<Integer> seconds = Set.copyOf(partners.values());
        List<Scope.Column> columns = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (int index = 0; index < both.columns().size(); index++) {
            Scope.Column column = both.columns().get(index);
            Expression own = both.input(index);
            Integer partner = kind.keepsUnmatchedRight() ? partners.get(index) : null;
            if (partner != null) {
                Expression merged = kind == JoinKind.RIGHT
                        ? both.input(partner)
                        : Errors.locating(
                                names.getFirst().position(),
                                () -> context.rules().coalesce(List.of(own, both.input(partner))));
                columns.add(new Scope.Column(null, column.name(), merged.type()));
                values.add(merged);
            }
            columns.add(partner != null || seconds.contains(index) ? column.hide() : column);
            values.add(own);
        }
        Scope scope = new Scope(columns);
        return new Resolved(
                kind.keepsUnmatchedRight() ? new LogicalPlan.Project(join, values, scope.names()) : join, scope);
    }
}
