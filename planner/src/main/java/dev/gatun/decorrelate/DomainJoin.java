package dev.gatun.decorrelate;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.WorkingTable;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The general way to decorrelate: runs a subquery for all values of its variables at once, by pushing the join with
 * those values, the <em>domain</em>, down to where nothing reads them. Each plan that it gives has the domain's
 * columns first, and then its own.
 */
final class DomainJoin {
    private final Correlation correlation;
    private final LogicalPlan domain;
    private final List<Expression> domainColumns;
    private final Map<Expression.Input, Integer> positions = new HashMap<>();
    private final IdentityHashMap<LogicalPlan, LogicalPlan> pushed = new IdentityHashMap<>();

    /** For the recursions that the walk is in: their new working tables, and what reads the old ones. */
    private final Map<TableSource, WorkingTable> widened = new HashMap<>();

    private final Deque<Predicate<LogicalPlan>> workingReaders = new ArrayDeque<>();

    /** @param domain has no row twice, and a column for each of {@code variables} */
    DomainJoin(Correlation correlation, LogicalPlan domain, List<Expression.Input> variables) {
        this.correlation = correlation;
        this.domain = domain;
        this.domainColumns = Plans.columns(domain);
        variables.forEach(variable -> positions.put(variable, positions.size()));
    }

    LogicalPlan push(LogicalPlan plan) {
        LogicalPlan result = pushed.get(plan);
        if (result == null) {
            result = varies(plan)
                    ? through(plan)
                    : new LogicalPlan.Join(JoinKind.INNER, domain, plan, List.of(), List.of());
            pushed.put(plan, result);
        }
        return result;
    }

    private boolean varies(LogicalPlan plan) {
        return correlation.isIn(plan) || workingReaders.stream().anyMatch(reads -> reads.test(plan));
    }

    private LogicalPlan through(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Filter filter -> new LogicalPlan.Filter(push(filter.input()), moved(filter.condition()));
            case LogicalPlan.Project project -> project(push(project.input()), project);
            case LogicalPlan.Aggregate aggregate -> aggregate(aggregate);
            case LogicalPlan.Join join -> join(join);
            case LogicalPlan.Union union ->
                new LogicalPlan.Union(union.inputs().stream().map(this::push).toList());
            case LogicalPlan.Sort sort -> push(sort.input());
            case LogicalPlan.Limit limit -> limit(OrderedLimit.of(limit), List.of());
            case LogicalPlan.LimitPerKey limit ->
                limit(
                        new OrderedLimit(limit.input(), limit.order(), limit.offset(), limit.count(), List.of()),
                        limit.keys());
            case LogicalPlan.Window window -> window(window);
            case LogicalPlan.Unnest(LogicalPlan input, List<Integer> lists, Expression outer) ->
                new LogicalPlan.Unnest(
                        push(input),
                        lists.stream().map(list -> domainColumns.size() + list).toList(),
                        outer == null ? null : moved(outer));
            case LogicalPlan.Repeat repeat ->
                new LogicalPlan.Repeat(push(repeat.input()), domainColumns.size() + repeat.times());
            case LogicalPlan.Recursive recursive -> recursive(recursive);
            case LogicalPlan.Scan scan ->
                new LogicalPlan.Scan(requireNonNull(widened.get(scan.table())), afterDomain(scan.columns()));
            case LogicalPlan.Leaf _, LogicalPlan.Merge _ -> throw new IllegalArgumentException("reads no variable");
        };
    }

    private LogicalPlan project(LogicalPlan input, LogicalPlan.Project project) {
        return Plans.project(input, withDomain(project.expressions()));
    }

    private LogicalPlan aggregate(LogicalPlan.Aggregate aggregate) {
        List<AggregateCall> calls =
                aggregate.calls().stream().map(call -> call.map(this::moved)).toList();
        LogicalPlan groups = new LogicalPlan.Aggregate(push(aggregate.input()), withDomain(aggregate.keys()), calls);
        if (!aggregate.keys().isEmpty()) {
            return groups;
        }
        // Without keys there is a row even for the values that have no group.
        LogicalPlan padded = new LogicalPlan.Join(JoinKind.LEFT, domain, groups, sameDomain(), List.of());
        List<Expression> results = Plans.columnsFor(Plans.columns(aggregate), 2 * domainColumns.size());
        return Plans.project(padded, Plans.concat(domainColumns, PullUp.overNoRows(calls, results)));
    }

    private LogicalPlan limit(OrderedLimit limit, List<Integer> ownKeys) {
        int size = domainColumns.size();
        LogicalPlan result = limit.perKey(
                push(limit.input()),
                afterDomain(ownKeys),
                key -> size + limit.order().get(key).column());
        for (LogicalPlan.Project project : limit.projections()) {
            result = project(result, project);
        }
        return result;
    }

    private LogicalPlan window(LogicalPlan.Window window) {
        return new LogicalPlan.Window(
                push(window.input()),
                afterDomain(window.partition()),
                OrderedLimit.moved(
                        window.order(),
                        key -> domainColumns.size() + window.order().get(key).column()),
                window.calls().stream().map(call -> call.map(this::moved)).toList());
    }

    /** The working table gains the domain's columns. A value that has no rows left in it must not start again. */
    private LogicalPlan recursive(LogicalPlan.Recursive recursive) {
        LogicalPlan anchor = push(recursive.anchor());
        WorkingTable table = new WorkingTable(
                recursive.table().name(),
                new Schema(Plans.concat(
                        domain.schema().fields(), recursive.schema().fields())));
        widened.put(recursive.table(), table);
        workingReaders.push(recursive.table().readers());
        LogicalPlan step = push(recursive.step());
        if (!needsRows(recursive.step(), workingReaders.pop())) {
            step = new LogicalPlan.Join(JoinKind.SEMI, step, LogicalPlan.Scan.of(table), sameDomain(), List.of());
        }
        return new LogicalPlan.Recursive(table, anchor, step, recursive.distinct());
    }

    /** Whether {@code plan} is sure to be empty when the working table is. */
    private static boolean needsRows(LogicalPlan plan, Predicate<LogicalPlan> readsWorking) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> readsWorking.test(scan);
            case LogicalPlan.Aggregate aggregate when aggregate.keys().isEmpty() -> false;
            case LogicalPlan.Unary unary -> needsRows(unary.input(), readsWorking);
            case LogicalPlan.Join join ->
                (!join.kind().keepsUnmatchedRight() && needsRows(join.left(), readsWorking))
                        || (!join.kind().keepsUnmatchedLeft() && needsRows(join.right(), readsWorking));
            default -> false;
        };
    }

    /** The domain's columns, and then these of a plan's own. */
    private List<Integer> afterDomain(List<Integer> columns) {
        int size = domainColumns.size();
        return Stream.concat(IntStream.range(0, size).boxed(), columns.stream().map(column -> size + column))
                .toList();
    }

    /** A side needs the domain if it reads a variable, or if its rows count even without a match. */
    private LogicalPlan join(LogicalPlan.Join join) {
        JoinKind kind = join.kind();
        boolean inRight = kind.keepsUnmatchedRight()
                || varies(join.right())
                || join.keys().stream().anyMatch(key -> correlation.isIn(key.right()));
        boolean inLeft = !inRight
                || (kind != JoinKind.INNER && kind != JoinKind.RIGHT)
                || varies(join.left())
                || join.keys().stream().anyMatch(key -> correlation.isIn(key.left()));
        List<JoinKey> keys = new ArrayList<>(inLeft && inRight ? sameDomain() : List.of());
        for (JoinKey key : join.keys()) {
            keys.add(new JoinKey(
                    inLeft ? moved(key.left()) : key.left(), inRight ? moved(key.right()) : key.right(), key.nulls()));
        }
        int size = domainColumns.size();
        List<Expression> left = Plans.columnsFor(Plans.columns(join.left()), inLeft ? size : 0);
        int rightStart = left.size() + (inLeft ? size : 0);
        List<Expression> rightDomain = Plans.columnsFor(domainColumns, rightStart);
        List<Expression> pairs =
                Plans.concat(left, Plans.columnsFor(Plans.columns(join.right()), rightStart + (inRight ? size : 0)));
        List<Expression> conditions = join.conditions().stream()
                .map(each -> bound(Variables.substitute(each, pairs), inLeft ? domainColumns : rightDomain))
                .toList();
        LogicalPlan result = new LogicalPlan.Join(
                kind,
                inLeft ? push(join.left()) : join.left(),
                inRight ? push(join.right()) : join.right(),
                keys,
                conditions);
        if (!inRight || !kind.givesRightColumns()) {
            return result;
        }
        List<Expression> values = IntStream.range(0, size)
                .mapToObj(column -> kind == JoinKind.FULL
                        ? new Expression.Coalesce(List.of(domainColumns.get(column), rightDomain.get(column)))
                        : (inLeft && kind != JoinKind.RIGHT ? domainColumns : rightDomain).get(column))
                .toList();
        return Plans.project(result, Plans.concat(values, pairs));
    }

    private List<JoinKey> sameDomain() {
        return Plans.sameValues(domainColumns, domainColumns);
    }

    private List<Expression> withDomain(List<Expression> expressions) {
        return Plans.concat(domainColumns, expressions.stream().map(this::moved).toList());
    }

    private Expression moved(Expression expression) {
        return bound(Variables.shift(expression, domainColumns.size()), domainColumns);
    }

    private Expression bound(Expression expression, List<Expression> values) {
        return Variables.replace(expression, input -> {
            Integer position = positions.get(input);
            return position == null ? input : values.get(position);
        });
    }
}
