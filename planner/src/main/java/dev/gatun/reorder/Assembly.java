package dev.gatun.reorder;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns the chosen tree back into a plan, with each condition at the lowest place that has what it needs. */
record Assembly(JoinGraph graph) {
    /** A plan, and which of the region's columns it gives. */
    private record Built(LogicalPlan plan, List<Integer> columns) {}

    LogicalPlan build(JoinTree tree, List<String> names) {
        Built built = build(tree);
        Region region = graph.region;
        if (built.columns().equals(region.outputs)
                && built.plan().schema().names().equals(names)) {
            return built.plan();
        }
        List<Expression> outputs = region.outputs.stream()
                .<Expression>map(column -> new Expression.Input(column, region.types.get(column)))
                .map(over(built.columns()))
                .toList();
        return new LogicalPlan.Project(built.plan(), outputs, names);
    }

    private Built build(JoinTree tree) {
        JoinTree.Step step = tree.step();
        if (step != null) {
            return join(step.kind(), step.probe(), step.build());
        }
        Region region = graph.region;
        int relation = tree.firstRelation();
        Built leaf = new Built(region.relations.get(relation), region.columnsOf(relation));
        return filter(
                leaf,
                region.links.stream()
                        .filter(link -> link.isWithin(tree.tested()))
                        .map(Link::condition)
                        .toList());
    }

    private Built join(JoinKind kind, JoinTree probe, JoinTree build) {
        JoinTree lone = probe.isLoneAttachment() ? probe : build.isLoneAttachment() ? build : null;
        List<Expression> conditions = new ArrayList<>(
                lone == null ? List.of() : graph.attachment(lone).conditions());
        List<Expression> above = new ArrayList<>();
        for (Link link : graph.region.links) {
            boolean isKey = lone == null && link.keyBetween(probe.relations(), build.relations()) != null;
            if (!isKey && link.isDueAt(probe, build)) {
                (lone != null || link.condition().canFail() ? above : conditions).add(link.condition());
            }
        }
        Built left = build(probe);
        Built right = build(build);
        List<Integer> paired = new ArrayList<>(left.columns());
        paired.addAll(right.columns());
        UnaryOperator<Expression> overLeft = over(left.columns());
        UnaryOperator<Expression> overRight = over(right.columns());
        List<JoinKey> keys = graph.keys(probe, build).stream()
                .map(key -> new JoinKey(overLeft.apply(key.left()), overRight.apply(key.right()), key.nulls()))
                .toList();
        LogicalPlan join = new LogicalPlan.Join(
                kind,
                left.plan(),
                right.plan(),
                keys,
                conditions.stream().map(over(paired)).toList());
        List<Integer> columns = graph.region.given(kind, left.columns(), right.columns(), build.firstRelation());
        return filter(new Built(join, columns), above);
    }

    private Built filter(Built input, List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return input;
        }
        Expression condition = conditions.size() == 1 ? conditions.getFirst() : new Expression.And(conditions);
        return new Built(
                new LogicalPlan.Filter(input.plan(), over(input.columns()).apply(condition)), input.columns());
    }

    /** Rewrites expressions over the region's columns for a plan that gives just {@code columns}. */
    private UnaryOperator<Expression> over(List<Integer> columns) {
        int[] positions = new int[graph.region.types.size()];
        for (int position = 0; position < columns.size(); position++) {
            positions[columns.get(position)] = position;
        }
        return expression -> Columns.renumber(expression, column -> positions[column]);
    }
}
