package dev.gatun.optimize;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Schema;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** Drops the columns, expressions and aggregates that nothing reads, so that they are not scanned, sorted or sent. */
final class PruneColumns {
    /** The columns that a node reads, and the pruned node over an input that has just those. */
    private record Step(BitSet read, UnaryOperator<LogicalPlan> over) {
        Step trimmed(BitSet kept, BitSet wanted) {
            return new Step(read, input -> trim(over.apply(input), kept, wanted));
        }
    }

    private PruneColumns() {}

    static LogicalPlan apply(LogicalPlan plan) {
        BitSet all = new BitSet();
        all.set(0, plan.schema().size());
        return prune(plan, all);
    }

    /** The plan with just the {@code wanted} columns, in their order. A loop, since DataFrames build long chains. */
    private static LogicalPlan prune(LogicalPlan plan, BitSet wanted) {
        Deque<Step> steps = new ArrayDeque<>();
        LogicalPlan node = plan;
        BitSet read = wanted;
        while (node instanceof LogicalPlan.Unary unary) {
            steps.push(step(unary, read));
            read = steps.getFirst().read();
            node = unary.input();
        }
        LogicalPlan pruned = pruneOrigin(node, read);
        for (Step step : steps) {
            pruned = step.over().apply(pruned);
        }
        return pruned;
    }

    private static LogicalPlan pruneOrigin(LogicalPlan plan, BitSet wanted) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> new LogicalPlan.Scan(scan.table(), pick(scan.columns(), wanted));
            case LogicalPlan.Rows rows ->
                new LogicalPlan.Rows(
                        new Schema(pick(rows.schema().fields(), wanted)),
                        rows.rows().stream().map(row -> pick(row, wanted)).toList());
            case LogicalPlan.Merge merge -> {
                BitSet kept = union(wanted, columnsOf(merge.keys()));
                List<LogicalPlan> inputs =
                        merge.inputs().stream().map(input -> prune(input, kept)).toList();
                yield trim(new LogicalPlan.Merge(inputs, renumber(merge.keys(), kept)), kept, wanted);
            }
            case LogicalPlan.Join _, LogicalPlan.Union _, LogicalPlan.Shared _ -> {
                BitSet all = new BitSet();
                all.set(0, plan.schema().size());
                yield trim(plan, all, wanted);
            }
            case LogicalPlan.Unary unary -> prune(unary, wanted);
        };
    }

    private static Step step(LogicalPlan.Unary node, BitSet wanted) {
        return switch (node) {
            case LogicalPlan.Project project ->
                computing(
                        new LogicalPlan.Project(
                                project.input(), pick(project.expressions(), wanted), pick(project.names(), wanted)),
                        new BitSet());
            case LogicalPlan.Aggregate aggregate -> {
                int keys = aggregate.keys().size();
                List<AggregateCall> calls = pick(aggregate.calls(), wanted.get(keys, Math.max(keys, wanted.length())));
                BitSet kept = (BitSet) wanted.clone();
                kept.set(0, keys);
                LogicalPlan.Unary fewer = new LogicalPlan.Aggregate(aggregate.input(), aggregate.keys(), calls);
                yield computing(fewer, new BitSet()).trimmed(kept, wanted);
            }
            case LogicalPlan.Filter filter -> {
                Step step = computing(filter, wanted);
                yield step.trimmed(step.read(), wanted);
            }
            case LogicalPlan.Limit limit -> new Step(wanted, limit::withInput);
            case LogicalPlan.Sort sort -> {
                BitSet kept = union(wanted, columnsOf(sort.keys()));
                yield new Step(kept, input -> new LogicalPlan.Sort(input, renumber(sort.keys(), kept)))
                        .trimmed(kept, wanted);
            }
        };
    }

    private static Step computing(LogicalPlan.Unary node, BitSet passedOn) {
        BitSet kept = union(passedOn, Expressions.columnsRead(node));
        UnaryOperator<Expression> renumber = part -> part instanceof Expression.Input input
                ? new Expression.Input(rank(input.column(), kept), input.type())
                : part;
        return new Step(
                kept, input -> Expressions.replace(node.withInput(input), expression -> expression.rewrite(renumber)));
    }

    /** Drops from a plan that gives the {@code kept} columns those that it needed only for itself. */
    private static LogicalPlan trim(LogicalPlan plan, BitSet kept, BitSet wanted) {
        if (kept.equals(wanted)) {
            return plan;
        }
        List<Integer> columns =
                wanted.stream().mapToObj(column -> rank(column, kept)).toList();
        Schema schema = plan.schema();
        return new LogicalPlan.Project(
                plan,
                columns.stream()
                        .<Expression>map(column -> new Expression.Input(
                                column, schema.field(column).type()))
                        .toList(),
                schema.select(columns).names());
    }

    private static List<SortKey> renumber(List<SortKey> keys, BitSet kept) {
        return keys.stream()
                .map(key -> new SortKey(rank(key.column(), kept), key.descending(), key.nullsFirst()))
                .toList();
    }

    private static BitSet columnsOf(List<SortKey> keys) {
        BitSet columns = new BitSet();
        keys.forEach(key -> columns.set(key.column()));
        return columns;
    }

    private static int rank(int column, BitSet kept) {
        return kept.get(0, column).cardinality();
    }

    private static BitSet union(BitSet first, BitSet second) {
        BitSet both = (BitSet) first.clone();
        both.or(second);
        return both;
    }

    private static <T> List<T> pick(List<T> items, BitSet wanted) {
        return wanted.stream().mapToObj(items::get).toList();
    }
}
