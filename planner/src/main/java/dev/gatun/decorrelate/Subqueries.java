package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.optimize.scalar.NullRejection;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The subqueries of one statement, and the nodes whose expressions may read their results. */
public final class Subqueries {
    private final List<Subquery> all = new ArrayList<>();
    private final FreeVariables free = new FreeVariables();
    private int variables;

    public Expression.Input newVariable(Type type) {
        return Variables.outer(variables++, type);
    }

    /** Gives what stands for the result, until an {@link Attachment} computes it. */
    public Expression add(Subquery subquery) {
        all.add(subquery);
        return Variables.result(all.size() - 1, subquery.form().type());
    }

    public boolean isCorrelated(LogicalPlan plan) {
        return variables > 0 && !free.of(plan).isEmpty();
    }

    public Attachment attachTo(LogicalPlan plan) {
        return new Attachment(this, new OuterSide(plan));
    }

    Subquery get(Expression.Input result) {
        return all.get(Variables.number(result));
    }

    FreeVariables free() {
        return free;
    }

    /** The conditions without subqueries come first, so that the others see fewer rows. */
    public LogicalPlan filter(LogicalPlan input, Expression condition) {
        if (!readsAny(condition)) {
            return new LogicalPlan.Filter(input, condition);
        }
        List<Expression> conjuncts = Conditions.conjuncts(condition);
        OuterSide rows = new OuterSide(Logic.filter(
                input, conjuncts.stream().filter(each -> !readsAny(each)).toList()));
        for (Expression conjunct : conjuncts) {
            if (readsAny(conjunct)) {
                rows.filter(new Attachment(this, rows).condition(withOneRow(conjunct)));
            }
        }
        return Plans.project(rows.plan(), Plans.columns(input));
    }

    /**
     * Has an uncorrelated scalar subquery that is compared with a value check its rows by itself, rather than for each row
     * that reaches it. The comparison is then a join like any other, which may come first.
     */
    private Expression withOneRow(Expression conjunct) {
        return conjunct instanceof Expression.Compare
                        && !conjunct.anyMatch(
                                node -> !(node instanceof Expression.Leaf || NullRejection.isStrict(node)))
                ? Variables.replace(conjunct, input -> Variables.readsSubquery(input) ? checkedOnce(input) : input)
                : conjunct;
    }

    private Expression checkedOnce(Expression.Input result) {
        Subquery subquery = get(result);
        if (!(subquery.form() instanceof Subquery.Scalar)
                || isCorrelated(subquery.plan())
                || DependentJoin.hasOneRowAtMost(subquery.plan())) {
            return result;
        }
        LogicalPlan twoRows = new LogicalPlan.Limit(subquery.essentials(), 0, 2);
        return add(new Subquery(
                new LogicalPlan.Join(JoinKind.SINGLE, Plans.oneEmptyRow(), twoRows, List.of(), List.of()),
                Map.of(),
                subquery.form()));
    }

    public LogicalPlan join(JoinKind kind, LogicalPlan left, LogicalPlan right, List<Expression> conditions) {
        List<Expression> conjuncts = Conditions.conjuncts(conditions);
        LogicalPlan.Join join = new LogicalPlan.Join(kind, left, right, List.of(), conjuncts);
        return conjuncts.stream().anyMatch(this::readsAny) ? new JoinSubqueries(this, join).plan() : join;
    }

    /** Whether {@code plan} reads one of {@code outer}. */
    public boolean reads(LogicalPlan plan, Collection<Expression.Input> outer) {
        return new Correlation(free, outer).isIn(plan);
    }

    /**
     * An inner or left join whose right side reads variables.
     *
     * @param arguments the value in {@code left} that each stands for
     */
    public LogicalPlan lateral(
            JoinKind kind,
            LogicalPlan left,
            LogicalPlan right,
            Map<Expression.Input, Expression> arguments,
            List<Expression> conditions) {
        int width = left.schema().size();
        Expression on = Logic.and(conditions);
        Map<Expression.Input, Expression> all = new LinkedHashMap<>(arguments);
        LogicalPlan matches = right;
        if (kind == JoinKind.LEFT) {
            // The condition decides which rows are padded, so it goes inside.
            Map<Expression.Input, Expression.Input> outer = new LinkedHashMap<>();
            matches = filter(
                    right,
                    remap(
                            on,
                            column -> column.column() < width
                                    ? outer.computeIfAbsent(column, _ -> newVariable(column.type()))
                                    : new Expression.Input(column.column() - width, column.type())));
            outer.forEach((column, variable) -> all.put(variable, column));
        }
        OuterSide rows = new OuterSide(left);
        List<Expression> columns = new DependentJoin(
                        free, rows, new Subquery(matches, all, new Subquery.Lateral()), List.of())
                .columns(kind);
        LogicalPlan joined = Plans.project(rows.plan(), Plans.concat(Plans.columns(left), columns));
        return kind == JoinKind.LEFT ? joined : filter(joined, on);
    }

    /** A row that is not constant becomes a projection of its own. */
    public LogicalPlan rows(Schema schema, List<List<Expression>> rows) {
        List<LogicalPlan> parts = new ArrayList<>();
        int constantFrom = 0;
        for (int row = 0; row < rows.size(); row++) {
            if (rows.get(row).stream().anyMatch(cell -> Variables.reads(cell, _ -> true))) {
                if (constantFrom < row) {
                    parts.add(new LogicalPlan.Rows(schema, rows.subList(constantFrom, row)));
                }
                Attachment attached = attachTo(Plans.oneEmptyRow());
                List<Expression> cells =
                        rows.get(row).stream().map(attached::value).toList();
                parts.add(new LogicalPlan.Project(attached.plan(), cells, schema.names()));
                constantFrom = row + 1;
            }
        }
        if (constantFrom < rows.size()) {
            parts.add(new LogicalPlan.Rows(schema, rows.subList(constantFrom, rows.size())));
        }
        return parts.size() == 1 ? parts.getFirst() : new LogicalPlan.Union(parts);
    }

    boolean readsAny(Expression expression) {
        return !all.isEmpty() && Variables.readsSubquery(expression);
    }

    /** The same expression, and the same subqueries, over other columns. */
    public Expression remap(Expression expression, UnaryOperator<Expression.Input> columns) {
        return Variables.replace(expression, input -> {
            if (!Variables.readsSubquery(input)) {
                return input.column() < 0 ? input : columns.apply(input);
            }
            Subquery subquery = get(input);
            Map<Expression.Input, Expression> moved = new LinkedHashMap<>();
            subquery.arguments().forEach((variable, value) -> moved.put(variable, remap(value, columns)));
            return add(new Subquery(subquery.plan(), moved, subquery.form()));
        });
    }

    /** Adds the columns that an expression reads, itself or through its subqueries. */
    public void addColumns(Expression expression, Collection<Expression.Input> columns) {
        if (!(expression instanceof Expression.Input input)) {
            expression.children().forEach(child -> addColumns(child, columns));
        } else if (Variables.readsSubquery(input)) {
            get(input).arguments().values().forEach(value -> addColumns(value, columns));
        } else if (input.column() >= 0) {
            columns.add(input);
        }
    }
}
