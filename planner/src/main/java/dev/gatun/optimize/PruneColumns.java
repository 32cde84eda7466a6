package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.key.SortKey;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Schema;
import dev.gatun.window.WindowCall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * Drops the columns, expressions, aggregates and joins that nothing reads, and projections that compute nothing.
 * Columns are decoded only when asked for, so one that has served its purpose is cut off only where rows are stored.
 *
 * @param trimsBuilds whether a join's right input counts as such a place, as it does once the sides are settled
 */
record PruneColumns(boolean trimsBuilds) {
    LogicalPlan apply(LogicalPlan plan) {
        return Trees.topDown(plan, all(plan), this::step).exactly(all(plan));
    }

    private static BitSet all(LogicalPlan plan) {
        BitSet all = new BitSet();
        all.set(0, Trees.width(plan));
        return all;
    }

    private Trees.Step<BitSet, Pruned> step(LogicalPlan plan, BitSet wanted) {
        return switch (plan) {
            case LogicalPlan.Leaf leaf -> Trees.Step.done(Pruned.of(prune(leaf, wanted), wanted));
            case LogicalPlan.Filter filter ->
                Trees.Step.into(
                        filter.input(),
                        union(wanted, Columns.of(filter.condition())),
                        input -> new Pruned(over(filter, input), input.places()));
            case LogicalPlan.Project project -> step(project, wanted);
            case LogicalPlan.Aggregate aggregate -> step(aggregate, wanted);
            case LogicalPlan.Sort sort -> {
                BitSet kept = union(wanted, columnsOf(sort.keys()));
                yield Trees.Step.into(sort.input(), kept, given -> {
                    Pruned input = given.trimmed(kept);
                    return new Pruned(new LogicalPlan.Sort(input.plan(), renumber(sort.keys(), input)), input.places());
                });
            }
            case LogicalPlan.Limit limit ->
                Trees.Step.into(limit.input(), wanted, given -> {
                    Pruned input = given.plan() instanceof LogicalPlan.Sort ? given : given.trimmed(wanted);
                    return new Pruned(limit.withInput(input.plan()), input.places());
                });
            case LogicalPlan.LimitPerKey limit -> step(limit, wanted);
            case LogicalPlan.Window window -> step(window, wanted);
            case LogicalPlan.Unnest unnest -> step(unnest, wanted);
            case LogicalPlan.Repeat repeat -> {
                BitSet kept = (BitSet) wanted.clone();
                kept.set(repeat.times());
                yield Trees.Step.into(
                        repeat.input(),
                        kept,
                        input -> new Pruned(
                                new LogicalPlan.Repeat(input.plan(), input.place(repeat.times())), input.places()));
            }
            case LogicalPlan.Recursive recursive -> alike(recursive.inputs(), all(plan), recursive::withInputs);
            case LogicalPlan.Merge merge -> {
                BitSet kept = union(wanted, columnsOf(merge.keys()));
                List<SortKey> keys = renumber(merge.keys(), Pruned.of(merge, kept));
                yield alike(merge.inputs(), kept, inputs -> new LogicalPlan.Merge(inputs, keys));
            }
            case LogicalPlan.Union union -> alike(union.inputs(), wanted, LogicalPlan.Union::new);
            case LogicalPlan.Join join -> step(join, wanted);
        };
    }

    private static LogicalPlan prune(LogicalPlan.Leaf leaf, BitSet wanted) {
        return switch (leaf) {
            case LogicalPlan.Scan scan -> new LogicalPlan.Scan(scan.table(), pick(scan.columns(), wanted));
            case LogicalPlan.Shared reader -> new LogicalPlan.Shared(reader.shared(), pick(reader.columns(), wanted));
            case LogicalPlan.Rows rows ->
                new LogicalPlan.Rows(
                        new Schema(pick(rows.schema().fields(), wanted)),
                        Expressions.map(rows.rows(), row -> pick(row, wanted)));
        };
    }

    private static Trees.Step<BitSet, Pruned> step(LogicalPlan.Project project, BitSet wanted) {
        LogicalPlan.Project fewer = new LogicalPlan.Project(
                project.input(), pick(project.expressions(), wanted), pick(project.names(), wanted));
        boolean computes = !fewer.expressions().stream().allMatch(Expression.Input.class::isInstance);
        return Trees.Step.into(
                project.input(),
                Expressions.columnsRead(fewer),
                input -> computes
                        ? Pruned.of(over(fewer, input), wanted)
                        : Pruned.of(
                                input.plan(),
                                wanted,
                                column -> input.place(
                                        Columns.passedOn(project.expressions().get(column)))));
    }

    private static Trees.Step<BitSet, Pruned> step(LogicalPlan.Aggregate aggregate, BitSet wanted) {
        int keys = aggregate.keys().size();
        BitSet kept = (BitSet) wanted.clone();
        kept.set(0, keys);
        LogicalPlan.Unary fewer = new LogicalPlan.Aggregate(
                aggregate.input(), aggregate.keys(), pick(aggregate.calls(), Columns.from(wanted, keys)));
        return Trees.Step.into(
                aggregate.input(), Expressions.columnsRead(fewer), input -> Pruned.of(over(fewer, input), kept));
    }

    private static Trees.Step<BitSet, Pruned> step(LogicalPlan.LimitPerKey limit, BitSet wanted) {
        BitSet kept = union(wanted, columnsOf(limit.order()));
        limit.keys().forEach(kept::set);
        return Trees.Step.into(limit.input(), kept, given -> {
            Pruned input = given.trimmed(kept);
            List<Integer> keys = Expressions.map(limit.keys(), input::place);
            List<SortKey> order = renumber(limit.order(), input);
            return new Pruned(
                    new LogicalPlan.LimitPerKey(input.plan(), keys, order, limit.offset(), limit.count()),
                    input.places());
        });
    }

    private static Trees.Step<BitSet, Pruned> step(LogicalPlan.Window window, BitSet wanted) {
        int width = Trees.width(window.input());
        BitSet called = Columns.from(wanted, width);
        if (called.isEmpty()) {
            return Trees.Step.into(window.input(), wanted, UnaryOperator.identity());
        }
        List<WindowCall> calls = pick(window.calls(), called);
        BitSet kept = union(wanted.get(0, width), columnsOf(window.order()));
        window.partition().forEach(kept::set);
        calls.forEach(call -> call.expressions().forEach(value -> Columns.add(value, kept)));
        return Trees.Step.into(window.input(), kept, given -> {
            Pruned input = given.trimmed(kept);
            LogicalPlan pruned = new LogicalPlan.Window(
                    input.plan(),
                    Expressions.map(window.partition(), input::place),
                    renumber(window.order(), input),
                    Expressions.map(calls, call -> call.map(input::renumber)));
            int firstCall = Trees.width(input.plan());
            return Pruned.of(
                    pruned,
                    wanted,
                    column -> column < width
                            ? input.place(column)
                            : firstCall + wanted.get(width, column).cardinality());
        });
    }

    private static Trees.Step<BitSet, Pruned> step(LogicalPlan.Unnest unnest, BitSet wanted) {
        int width = Trees.width(unnest.input());
        Expression outer = unnest.outer();
        BitSet kept = union(wanted, Expressions.columnsRead(unnest)).get(0, width);
        unnest.lists().forEach(kept::set);
        return Trees.Step.into(unnest.input(), kept, input -> {
            int shift = Trees.width(input.plan()) - width;
            IntUnaryOperator places = column -> column < width ? input.place(column) : column + shift;
            List<Integer> lists = Expressions.map(unnest.lists(), input::place);
            Expression moved = outer == null ? null : Columns.renumber(outer, places);
            return Pruned.of(new LogicalPlan.Unnest(input.plan(), lists, moved), wanted, places);
        });
    }

    private Trees.Step<BitSet, Pruned> step(LogicalPlan.Join join, BitSet wanted) {
        JoinKind kind = join.kind();
        int leftWidth = Trees.width(join.left());
        int firstRight = kind.givesLeftColumns() ? leftWidth : 0;
        if (wanted.length() <= leftWidth && givesEachLeftRowOnce(join)) {
            return Trees.Step.into(join.left(), wanted, UnaryOperator.identity());
        }
        BitSet inPairs = new BitSet();
        join.conditions().forEach(condition -> Columns.add(condition, inPairs));
        BitSet onLeft = union(wanted.get(0, firstRight), inPairs.get(0, leftWidth));
        BitSet onRight = Columns.from(inPairs, leftWidth);
        if (kind.givesRightColumns()) {
            onRight.or(Columns.from(wanted, firstRight));
        }
        for (JoinKey key : join.keys()) {
            Columns.add(key.left(), onLeft);
            Columns.add(key.right(), onRight);
        }
        return new Trees.Step<>(join.inputs(), List.of(onLeft, onRight), inputs -> {
            Pruned left = inputs.getFirst();
            Pruned right = trimsBuilds ? inputs.getLast().trimmed(onRight) : inputs.getLast();
            int newWidth = Trees.width(left.plan());
            IntUnaryOperator inPair =
                    column -> column < leftWidth ? left.place(column) : newWidth + right.place(column - leftWidth);
            LogicalPlan pruned = new LogicalPlan.Join(
                    kind,
                    left.plan(),
                    right.plan(),
                    Expressions.map(
                            join.keys(),
                            key -> new JoinKey(left.renumber(key.left()), right.renumber(key.right()), key.nulls())),
                    Expressions.map(join.conditions(), condition -> Columns.renumber(condition, inPair)));
            if (kind == JoinKind.MARK) {
                return Pruned.of(pruned, wanted, column -> column < leftWidth ? left.place(column) : newWidth);
            }
            return Pruned.of(pruned, wanted, kind.givesLeftColumns() ? inPair : right.places());
        });
    }

    private static boolean givesEachLeftRowOnce(LogicalPlan.Join join) {
        return join.kind() == JoinKind.MARK
                || join.kind() == JoinKind.SINGLE
                || (join.kind() == JoinKind.LEFT && Uniqueness.matchesOnce(join));
    }

    /** For a node whose inputs must all have the same columns. */
    private static Trees.Step<BitSet, Pruned> alike(
            List<LogicalPlan> inputs, BitSet kept, Function<List<LogicalPlan>, LogicalPlan> node) {
        return new Trees.Step<>(
                inputs,
                Collections.nCopies(inputs.size(), kept),
                pruned -> Pruned.of(node.apply(Expressions.map(pruned, input -> input.exactly(kept))), kept));
    }

    private static LogicalPlan over(LogicalPlan.Unary node, Pruned input) {
        return Expressions.replace(node.withInput(input.plan()), input::renumber);
    }

    private static List<SortKey> renumber(List<SortKey> keys, Pruned input) {
        return Expressions.map(keys, key -> new SortKey(input.place(key.column()), key.descending(), key.nullsFirst()));
    }

    private static BitSet columnsOf(List<SortKey> keys) {
        BitSet columns = new BitSet();
        keys.forEach(key -> columns.set(key.column()));
        return columns;
    }

    private static BitSet union(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.or(second);
        return both;
    }

    private static <T> List<T> pick(List<T> items, BitSet wanted) {
        List<T> picked = new ArrayList<>();
        for (int index = wanted.nextSetBit(0); index >= 0; index = wanted.nextSetBit(index + 1)) {
            picked.add(items.get(index));
        }
        return picked;
    }
}
