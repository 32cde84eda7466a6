package dev.gatun.decorrelate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Joins one subquery to the rows of the query around it. */
final class DependentJoin {
    private final FreeVariables free;
    private final OuterSide rows;
    private final Subquery.Form form;
    private final Correlation correlation;
    private final Map<Expression.Input, Expression> arguments;
    private final List<Expression> guards;
    private final List<JoinKey> domainKeys = new ArrayList<>();
    private final Flat flat;

    /** @param guards conditions that are never null. A row that fails one needs no result, and must raise no error */
    DependentJoin(FreeVariables free, OuterSide rows, Subquery subquery, List<Expression> guards) {
        this.free = free;
        this.rows = rows;
        this.form = subquery.form();
        this.arguments = new LinkedHashMap<>(subquery.arguments());
        this.correlation = new Correlation(free, arguments.keySet());
        LogicalPlan essentials = subquery.essentials();
        LogicalPlan plan = correlation.isIn(essentials) ? essentials : reduced(essentials);
        Flat simple = new PullUp(correlation).flatten(plan);
        this.guards = simple == null || canFail(simple) ? guards : List.of();
        prepareArguments();
        this.flat = simple == null ? overDomain(plan) : simple;
    }

    /** The guards outside which the result may be wrong. */
    List<Expression> guards() {
        return guards;
    }

    /** @param truthOnly whether false may stand for null */
    Expression result(boolean truthOnly) {
        if (flat.having() != null) {
            return ofOneRow(flat.having());
        }
        return switch (form) {
            case Subquery.Scalar _, Subquery.Lateral _ ->
                joined(JoinKind.SINGLE).getFirst();
            case Subquery.Exists _ -> mark(List.of(), List.of());
            case Subquery.Any any -> truthOnly ? mark(List.of(), flat.inline(any.tests())) : threeValued(any);
        };
    }

    /** The columns of a lateral subquery, after an inner or left join. */
    List<Expression> columns(JoinKind kind) {
        if (flat.having() == null) {
            return joined(kind);
        }
        int start = rows.width();
        Expression present = joinOneRow(flat.having());
        if (kind == JoinKind.INNER) {
            rows.filter(overPair(present, start));
            return overPairs(flat.outputs(), start);
        }
        return overPairs(
                flat.outputs().stream().map(value -> ifPresent(present, value)).toList(), start);
    }

    /** The few rows of an uncorrelated plan that decide the result. */
    private LogicalPlan reduced(LogicalPlan plan) {
        return switch (form) {
            case Subquery.Lateral _ -> plan;
            case Subquery.Exists _ -> new LogicalPlan.Limit(plan, 0, 1);
            case Subquery.Scalar _ -> hasOneRowAtMost(plan) ? plan : new LogicalPlan.Limit(plan, 0, 2);
            case Subquery.Any any ->
                switch (any.comparison()) {
                    case EQUAL -> plan;
                    // Text is read as the operand's type, which orders it in another way.
                    case NOT_EQUAL ->
                        plan.schema().field(0).type() == PrimitiveType.VARCHAR
                                        && any.operands().getFirst().type() != PrimitiveType.VARCHAR
                                ? plan
                                : new LogicalPlan.Union(List.of(
                                        extremeAndNull(plan, BasicAggregate.MIN),
                                        extremeAndNull(plan, BasicAggregate.MAX)));
                    case LESS, LESS_OR_EQUAL -> extremeAndNull(plan, BasicAggregate.MAX);
                    case GREATER, GREATER_OR_EQUAL -> extremeAndNull(plan, BasicAggregate.MIN);
                };
        };
    }

    private static LogicalPlan extremeAndNull(LogicalPlan plan, AggregateFunction extreme) {
        Expression value = Plans.columns(plan).getFirst();
        LogicalPlan groups = new LogicalPlan.Aggregate(
                plan, List.of(new Expression.IsNull(value)), List.of(new AggregateCall(extreme, value)));
        return Plans.without(groups, 0, 1);
    }

    static boolean hasOneRowAtMost(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Aggregate aggregate when aggregate.keys().isEmpty() -> true;
            case LogicalPlan.Limit limit when limit.count() <= 1 -> true;
            case LogicalPlan.Rows constant -> constant.rows().size() <= 1;
            case LogicalPlan.Unnest _, LogicalPlan.Repeat _ -> false;
            case LogicalPlan.Join join when join.kind() == JoinKind.SINGLE -> hasOneRowAtMost(join.left());
            case LogicalPlan.Unary step -> hasOneRowAtMost(step.input());
            default -> false;
        };
    }

    private boolean canFail(Flat simple) {
        List<Expression> tests = form instanceof Subquery.Any any ? simple.inline(any.tests()) : List.of();
        return (form instanceof Subquery.Scalar && simple.having() == null && !hasOneRowAtMost(simple.plan()))
                || Stream.of(simple.conditions(), tests, arguments.values())
                        .flatMap(Collection::stream)
                        .anyMatch(Expression::canFail);
    }

    /** A row that the guards exclude gets null arguments, on which next to nothing fails. */
    private void prepareArguments() {
        if (!guards.isEmpty()) {
            arguments.replaceAll((_, argument) -> Logic.onlyIf(Logic.and(guards), argument));
        }
        if (!arguments.isEmpty()
                && !(guards.isEmpty() && arguments.values().stream().allMatch(Flat::isRepeatable))) {
            Iterator<Expression> columns =
                    rows.compute(List.copyOf(arguments.values())).iterator();
            arguments.replaceAll((_, _) -> columns.next());
        }
    }

    private Flat overDomain(LogicalPlan plan) {
        Map<Expression.Input, Expression> read = new LinkedHashMap<>(arguments);
        read.keySet().removeIf(variable -> !free.of(plan).get(Variables.number(variable)));
        List<Expression> values = List.copyOf(read.values());
        LogicalPlan domain = new LogicalPlan.Aggregate(Logic.filter(rows.plan(), guards), values, List.of());
        domainKeys.addAll(Plans.sameValues(values, Plans.columns(domain)));
        LogicalPlan all = new DomainJoin(correlation, domain, List.copyOf(read.keySet())).push(plan);
        return new Flat(all, List.of(), Plans.columnsFor(Plans.columns(plan), values.size()));
    }

    private Expression ofOneRow(List<Expression> having) {
        int start = rows.width();
        Expression present = joinOneRow(having);
        Expression result = switch (form) {
            case Subquery.Exists _ -> present;
            case Subquery.Scalar _, Subquery.Lateral _ ->
                ifPresent(present, flat.outputs().getFirst());
            case Subquery.Any any ->
                new Expression.Case(List.of(present), List.of(Logic.and(flat.inline(any.tests()))), Conditions.FALSE);
        };
        return overPair(result, start);
    }

    /** Gives the condition under which the subquery has its row. */
    private Expression joinOneRow(List<Expression> having) {
        rows.join(JoinKind.LEFT, flat.plan(), List.of(), overPairs(flat.conditions(), rows.width()));
        return Logic.and(having.stream().map(Logic::isTrue).toList());
    }

    private static Expression ifPresent(Expression present, Expression value) {
        return present.equals(Conditions.TRUE) ? value : Logic.onlyIf(present, value);
    }

    /** The subquery's columns, which are null for a row that the join pads. */
    private List<Expression> joined(JoinKind kind) {
        int start = rows.width();
        Predicate<Expression> nullIfPadded =
                value -> kind == JoinKind.INNER || (value instanceof Expression.Input column && column.column() >= 0);
        LogicalPlan right = flat.outputs().stream().allMatch(nullIfPadded)
                ? flat.plan()
                : Plans.append(flat.plan(), List.of(Conditions.TRUE));
        rows.join(kind, right, domainKeys, Plans.concat(overPairs(flat.conditions(), start), guards));
        return flat.outputs().stream()
                .map(value -> nullIfPadded.test(value)
                        ? overPair(value, start)
                        : Logic.onlyIf(rows.mark(), overPair(value, start)))
                .toList();
    }

    /**
     * Null if no row passes the tests but some row makes them null. Such a pair has a null on one side, so each side's
     * nulls get a join of their own that compares few pairs.
     */
    private Expression threeValued(Subquery.Any any) {
        List<Expression> tests = flat.inline(any.tests());
        Correlation.Equality equality = tests.size() == 1 ? correlation.asEquality(tests.getFirst()) : null;
        if (equality != null
                && flat.conditions().isEmpty()
                && domainKeys.isEmpty()
                && free.of(flat.plan()).isEmpty()
                && !Variables.reads(equality.local(), column -> column < 0)) {
            return mark(
                    List.of(new JoinKey(overPair(equality.outer(), 0), equality.local(), JoinKey.Nulls.UNKNOWN)),
                    List.of());
        }
        Expression unknown = new Expression.IsNull(Logic.and(tests));
        Expression nullOperand = overPair(Logic.anyNull(any.operands()), 0);
        Expression found = mark(List.of(), tests);
        Expression byNullColumn = mark(List.of(), List.of(Logic.anyNull(flat.outputs()), unknown));
        Expression byNullOperand = mark(List.of(new JoinKey(nullOperand, Conditions.TRUE)), List.of(unknown));
        return new Expression.Case(
                List.of(found, new Expression.Or(List.of(byNullColumn, byNullOperand))),
                List.of(Conditions.TRUE, Constants.nullOf(PrimitiveType.BOOLEAN)),
                Conditions.FALSE);
    }

    private Expression mark(List<JoinKey> keys, List<Expression> tests) {
        List<Expression> conditions = overPairs(Plans.concat(flat.conditions(), tests), rows.width());
        rows.join(JoinKind.MARK, flat.plan(), Plans.concat(domainKeys, keys), conditions);
        return rows.mark();
    }

    private List<Expression> overPairs(List<Expression> expressions, int start) {
        return expressions.stream().map(each -> overPair(each, start)).toList();
    }

    /** An expression of {@link #flat} as one over a join that has the subquery's columns from {@code start}. */
    private Expression overPair(Expression expression, int start) {
        return Variables.replace(Variables.shift(expression, start), input -> arguments.getOrDefault(input, input));
    }
}
