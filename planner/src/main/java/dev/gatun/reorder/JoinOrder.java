package dev.gatun.reorder;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.estimate.Estimator;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Gives each tree of joins its cheapest order and build sides. Plans without joins are not estimated at all. */
public final class JoinOrder {
    private final Estimator estimator = new Estimator();

    private JoinOrder() {}

    /** An equivalent plan with the same schema. It expects filters pushed down, and equalities as keys. */
    public static LogicalPlan apply(LogicalPlan plan) {
        return new JoinOrder().reorder(plan);
    }

    /** Loops over a chain of single inputs, since DataFrames build long ones. */
    private LogicalPlan reorder(LogicalPlan plan) {
        Deque<LogicalPlan.Unary> chain = new ArrayDeque<>();
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Unary unary) {
            chain.push(unary);
            node = unary.input();
        }
        if (node instanceof LogicalPlan.Leaf) {
            return plan;
        }
        if (node instanceof LogicalPlan.Join join) {
            while (Region.isMovable(join) && !chain.isEmpty() && Region.seesThrough(chain.getFirst())) {
                node = chain.pop();
            }
            node = reorderRegion(node, readBy(chain.peek()));
        } else {
            node = node.withInputs(node.inputs().stream().map(this::reorder).toList());
        }
        for (LogicalPlan.Unary unary : chain) {
            node = unary.withInput(node);
        }
        return node;
    }

    private LogicalPlan reorderRegion(LogicalPlan root, IntPredicate wanted) {
        Region region = new Region(root, this::reorder);
        JoinGraph graph = new JoinGraph(region, estimator);
        JoinTree best = new Search(graph, new Costs(graph)).cheapest(graph.leaves(wanted));
        return new Assembly(graph).build(best, root.schema().names());
    }

    /** The columns of its input that a node needs. Only to judge how wide builds are. */
    private static IntPredicate readBy(LogicalPlan.@Nullable Unary parent) {
        BitSet read = new BitSet();
        if (parent instanceof LogicalPlan.Project project) {
            project.expressions().forEach(expression -> read.or(Columns.of(expression)));
        } else if (parent instanceof LogicalPlan.Aggregate aggregate) {
            aggregate.keys().forEach(key -> read.or(Columns.of(key)));
            for (AggregateCall call : aggregate.calls()) {
                call.expressions().forEach(expression -> read.or(Columns.of(expression)));
            }
        } else {
            return _ -> true;
        }
        return read::get;
    }
}
