package dev.gatun.decorrelate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Totals;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The simple way to decorrelate: moves whatever reads a variable to the top of the subquery, where it becomes the
 * condition of a join. Only equalities get past an aggregate or a limit, which then works for each value of their
 * local sides. Every method gives null where this way is closed.
 */
final class PullUp {

    private final Correlation correlation;
    private final Set<LogicalPlan> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    PullUp(Correlation correlation) {
        this.correlation = correlation;
    }

    @Nullable
    Flat flatten(LogicalPlan plan) {
        if (!correlation.isIn(plan)) {
            return Flat.of(plan);
        }
        // A node with two readers must stay one node.
        if (!visited.add(plan)) {
            return null;
        }
        if (plan instanceof LogicalPlan.Limit limit) {
            return limit(OrderedLimit.of(limit));
        }
        Flat input =
                plan instanceof LogicalPlan.Union ? null : flatten(plan.inputs().getFirst());
        if (input == null) {
            return null;
        }
        return switch (plan) {
            case LogicalPlan.Sort _ -> input;
            case LogicalPlan.Filter filter -> filter(input, filter.condition());
            case LogicalPlan.Project project -> project(input, project.expressions());
            case LogicalPlan.Aggregate aggregate when input.having() == null -> aggregate(input, aggregate);
            case LogicalPlan.Join join when input.having() == null -> join(input, join);
            default -> null;
        };
    }

    private Flat filter(Flat input, Expression condition) {
        List<Expression> conjuncts = Conditions.conjuncts(input.inline(condition));
        if (input.having() != null) {
            return new Flat(input.plan(), input.conditions(), input.outputs(), Plans.concat(input.having(), conjuncts));
        }
        List<Expression> pulled = new ArrayList<>(input.conditions());
        List<Expression> local = keepLocal(conjuncts, pulled);
        return new Flat(Logic.filter(input.plan(), local), pulled, input.outputs());
    }

    /** Gives the conjuncts that can stay below those {@code pulled} so far, and adds the others to them. */
    private List<Expression> keepLocal(List<Expression> conjuncts, List<Expression> pulled) {
        boolean guarded = !pulled.isEmpty();
        List<Expression> local = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            (correlation.isIn(conjunct) || (guarded && failsByRow(conjunct)) ? pulled : local).add(conjunct);
        }
        return local;
    }

    private static @Nullable Flat project(Flat input, List<Expression> expressions) {
        List<Expression> outputs = input.inline(expressions);
        return outputs.stream().allMatch(Flat::isRepeatable)
                ? new Flat(input.plan(), input.conditions(), outputs, input.having())
                : null;
    }

    private @Nullable Flat aggregate(Flat input, LogicalPlan.Aggregate aggregate) {
        List<Expression> keys = input.inline(aggregate.keys());
        List<Expression> arguments = new ArrayList<>();
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            calls.add(call.map(input::inline));
            arguments.addAll(calls.getLast().expressions());
        }
        List<Expression> partition = partition(input);
        if (partition == null || !servesAllRows(Plans.concat(keys, arguments))) {
            return null;
        }
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : input.conditions()) {
            Correlation.Equality equality =
                    Variables.isConstantPerRun(condition) ? null : correlation.asEquality(condition);
            conditions.add(
                    equality == null
                            ? condition
                            : new Expression.Compare(
                                    Comparison.EQUAL,
                                    equality.outer(),
                                    new Expression.Input(
                                            partition.indexOf(equality.local()),
                                            equality.local().type())));
        }
        LogicalPlan groups = new LogicalPlan.Aggregate(input.plan(), Plans.concat(partition, keys), calls);
        List<Expression> outputs = Plans.columnsFor(Plans.columns(aggregate), partition.size());
        return keys.isEmpty()
                ? new Flat(groups, conditions, overNoRows(calls, outputs), List.of())
                : new Flat(groups, conditions, outputs);
    }

    /** The results of {@code calls}, from columns that are null where there was no group: a count of nothing is 0. */
    static List<Expression> overNoRows(List<AggregateCall> calls, List<Expression> columns) {
        return IntStream.range(0, calls.size())
                .mapToObj(call -> Totals.orOverNoRows(calls.get(call), columns.get(call)))
                .toList();
    }

    private @Nullable Flat limit(OrderedLimit limit) {
        Flat input = flatten(limit.input());
        List<Expression> partition = input == null || input.having() != null ? null : partition(input);
        if (input == null || partition == null) {
            return null;
        }
        List<Expression> order = limit.order().stream()
                .map(key -> input.outputs().get(key.column()))
                .toList();
        if (!servesAllRows(order)) {
            return null;
        }
        int width = input.plan().schema().size();
        LogicalPlan rows = limit.perKey(
                Plans.append(input.plan(), Plans.concat(partition, order)),
                IntStream.range(width, width + partition.size()).boxed().toList(),
                key -> width + partition.size() + key);
        Flat result = new Flat(rows, input.conditions(), input.outputs());
        for (LogicalPlan.Project project : limit.projections()) {
            result = result == null ? null : project(result, project.expressions());
        }
        return result;
    }

    /** The local values that decide which rows pass the conditions. */
    private @Nullable List<Expression> partition(Flat input) {
        Set<Expression> values = new LinkedHashSet<>();
        for (Expression condition : input.conditions()) {
            if (!Variables.isConstantPerRun(condition)) {
                Correlation.Equality equality = correlation.asEquality(condition);
                if (equality == null || (!values.isEmpty() && failsByRow(equality.local()))) {
                    return null;
                }
                values.add(equality.local());
            }
        }
        return List.copyOf(values);
    }

    /** Whether these can be computed ahead of the conditions, and so also for rows that no outer row asks for. */
    private boolean servesAllRows(List<Expression> expressions) {
        return expressions.stream().noneMatch(each -> correlation.isIn(each) || failsByRow(each));
    }

    private static boolean failsByRow(Expression expression) {
        return expression.anyMatch(node -> node.failsItself() && !Constants.isConstant(node));
    }

    private @Nullable Flat join(Flat left, LogicalPlan.Join join) {
        JoinKind kind = join.kind();
        // A SINGLE join would complain of rows that the pulled conditions exclude.
        if (kind.keepsUnmatchedRight()
                || kind == JoinKind.SINGLE
                || (kind != JoinKind.INNER && correlation.isIn(join.right()))) {
            return null;
        }
        Flat right = flatten(join.right());
        if (right == null || right.having() != null) {
            return null;
        }
        int width = left.plan().schema().size();
        List<Expression> pairs = Plans.concat(left.outputs(), shifted(right.outputs(), width));
        List<Expression> pulled = new ArrayList<>(Plans.concat(left.conditions(), shifted(right.conditions(), width)));
        List<JoinKey> keys = join.keys().stream()
                .map(key -> new JoinKey(left.inline(key.left()), right.inline(key.right()), key.nulls()))
                .toList();
        int below = pulled.size();
        List<Expression> local = keepLocal(
                join.conditions().stream()
                        .map(each -> Variables.substitute(each, pairs))
                        .toList(),
                pulled);
        if ((kind != JoinKind.INNER && pulled.size() > below)
                || !keys.stream().allMatch(key -> servesAllRows(List.of(key.left(), key.right())))) {
            return null;
        }
        List<Expression> outputs = kind.givesRightColumns() ? pairs : left.outputs();
        if (kind == JoinKind.MARK) {
            outputs = Plans.concat(outputs, List.of(new Expression.Input(width, PrimitiveType.BOOLEAN)));
        }
        return new Flat(new LogicalPlan.Join(kind, left.plan(), right.plan(), keys, local), pulled, outputs);
    }

    private static List<Expression> shifted(List<Expression> expressions, int distance) {
        return expressions.stream().map(each -> Variables.shift(each, distance)).toList();
    }
}
