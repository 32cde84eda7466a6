package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Walking and building plans. A walk recurses apart from its rule, whose frame may be too large to repeat. */
final class Trees {
    /** What a rule makes of one node on the way down: where to go on, with what, and how to use the results. */
    record Step<C, R>(List<LogicalPlan> inputs, List<C> contexts, Function<List<R>, R> result) {
        static <C, R> Step<C, R> done(R result) {
            return new Step<>(List.of(), List.of(), _ -> result);
        }

        static <C, R> Step<C, R> into(LogicalPlan input, C context, UnaryOperator<R> result) {
            return new Step<>(List.of(input), List.of(context), results -> result.apply(results.getFirst()));
        }

        /** Keeps the node, and gives each of its inputs the same context. */
        static <C> Step<C, LogicalPlan> through(LogicalPlan plan, C context) {
            List<LogicalPlan> inputs = plan.inputs();
            return new Step<>(inputs, Collections.nCopies(inputs.size(), context), given -> over(plan, given));
        }

        Step<C, R> then(UnaryOperator<R> change) {
            return new Step<>(inputs, contexts, result.andThen(change));
        }
    }

    private Trees() {}

    static LogicalPlan bottomUp(LogicalPlan plan, UnaryOperator<LogicalPlan> rule) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : plan.inputs()) {
            inputs.add(bottomUp(input, rule));
        }
        return rule.apply(over(plan, inputs));
    }

    static <C, R> R topDown(LogicalPlan plan, C context, BiFunction<LogicalPlan, C, Step<C, R>> rule) {
        Step<C, R> step = rule.apply(plan, context);
        List<R> results = new ArrayList<>();
        for (int index = 0; index < step.inputs().size(); index++) {
            results.add(topDown(step.inputs().get(index), step.contexts().get(index), rule));
        }
        return step.result().apply(results);
    }

    /** The node over {@code inputs}, and the same object if they are its own. */
    @SuppressWarnings("ReferenceEquality")
    static LogicalPlan over(LogicalPlan plan, List<LogicalPlan> inputs) {
        List<LogicalPlan> own = plan.inputs();
        for (int index = 0; index < own.size(); index++) {
            if (own.get(index) != inputs.get(index)) {
                return plan.withInputs(inputs);
            }
        }
        return plan;
    }

    /** The size of the plan's schema, without building one at each join on the way. */
    static int width(LogicalPlan plan) {
        int width = 0;
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Join || node instanceof LogicalPlan.Filter) {
            if (node instanceof LogicalPlan.Join join) {
                JoinKind kind = join.kind();
                width += kind.givesRightColumns() ? width(join.right()) : kind == JoinKind.MARK ? 1 : 0;
                if (!kind.givesLeftColumns()) {
                    return width;
                }
                node = join.left();
            } else {
                node = ((LogicalPlan.Filter) node).input();
            }
        }
        if (node instanceof LogicalPlan.Scan scan) {
            return width + scan.columns().size();
        }
        return width
                + (node instanceof LogicalPlan.Project project
                        ? project.names().size()
                        : node.schema().size());
    }

    static LogicalPlan filter(LogicalPlan input, List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return input;
        }
        return new LogicalPlan.Filter(
                input, conditions.size() == 1 ? conditions.getFirst() : new Expression.And(conditions));
    }

    static LogicalPlan empty(LogicalPlan plan) {
        return new LogicalPlan.Rows(plan.schema(), List.of());
    }

    static List<Expression> nulls(LogicalPlan plan) {
        return plan.schema().types().stream().map(Constants::nullOf).toList();
    }

    /** The given columns of the plan, in that order. */
    static LogicalPlan select(LogicalPlan plan, List<Integer> columns) {
        Schema schema = plan.schema();
        List<Expression> selected = new ArrayList<>();
        boolean same = columns.size() == schema.size();
        for (int column : columns) {
            same &= column == selected.size();
            selected.add(new Expression.Input(column, schema.field(column).type()));
        }
        if (plan instanceof LogicalPlan.Shared reader) {
            return new LogicalPlan.Shared(reader.shared(), Expressions.map(columns, reader.columns()::get));
        }
        return same
                ? plan
                : new LogicalPlan.Project(plan, selected, schema.select(columns).names());
    }

    static LogicalPlan named(LogicalPlan plan, List<String> names) {
        if (plan instanceof LogicalPlan.Project project) {
            return new LogicalPlan.Project(project.input(), project.expressions(), names);
        }
        return plan.schema().names().equals(names) ? plan : new LogicalPlan.Project(plan, Plans.columns(plan), names);
    }

    /** Stands in for {@code join} with the rows of {@code left}, and constants in the columns that follow theirs. */
    static LogicalPlan padded(LogicalPlan.Join join, LogicalPlan left, List<Expression> constants) {
        return new LogicalPlan.Project(
                left,
                Plans.concat(Plans.columns(left), constants),
                join.schema().names());
    }

    static LogicalPlan.Join withKind(LogicalPlan.Join join, JoinKind kind) {
        return new LogicalPlan.Join(kind, join.left(), join.right(), join.keys(), join.conditions());
    }
}
