package dev.gatun.lower;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.key.IntegerKeys;
import dev.gatun.key.SortKey;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.plan.LogicalPlan;

/** What order a plan's rows have, and on how many tasks. */
public final class RowOrder {
    private RowOrder() {}

    /** Whether the plan's last pipeline has one task whatever the data. */
    public static boolean isSerial(LogicalPlan plan) {
        return switch (origin(plan)) {
            case LogicalPlan.Merge _, LogicalPlan.Limit _, LogicalPlan.Recursive _ -> true;
            case LogicalPlan.Aggregate aggregate -> aggregate.keys().isEmpty();
            default -> false;
        };
    }

    static Pipeline.Delivery deliveryOf(LogicalPlan plan) {
        LogicalPlan origin = origin(plan);
        // A join that gives each left row at most once stands for a subquery, which should not shuffle the rows.
        while (origin instanceof LogicalPlan.Join join
                && (!join.kind().givesRightColumns() || join.kind() == JoinKind.SINGLE)) {
            origin = origin(join.left());
        }
        return origin instanceof LogicalPlan.Leaf
                        || origin instanceof LogicalPlan.Sort
                        || origin instanceof LogicalPlan.Union
                        || (origin instanceof LogicalPlan.Window window
                                && window.partition().isEmpty())
                ? Pipeline.Delivery.ORDERED
                : Pipeline.Delivery.UNORDERED;
    }

    /** Whether the left rows seem to come in the order of the join's one integer key. A hint for a merge join. */
    static boolean isLeftSorted(LogicalPlan.Join join) {
        return join.keys().size() == 1
                && IntegerKeys.covers(join.keys().getFirst().left().type())
                && seemsSorted(join.left(), join.keys().getFirst().left());
    }

    static boolean seemsSorted(LogicalPlan plan, Expression value) {
        LogicalPlan node = plan;
        for (int column = Restriction.columnOf(value);
                column >= 0;
                node = node.inputs().getFirst()) {
            if (node instanceof LogicalPlan.Scan scan) {
                int stored = scan.columns().get(column);
                return scan.table()
                        .statistics()
                        .filter(known -> known.column(stored).isSorted())
                        .isPresent();
            } else if (node instanceof LogicalPlan.Sort sort) {
                return ascends(sort.keys().getFirst(), column);
            } else if (node instanceof LogicalPlan.Merge merge) {
                return ascends(merge.keys().getFirst(), column);
            } else if (node instanceof LogicalPlan.Project project) {
                column = Restriction.columnOf(project.expressions().get(column));
            } else if (!passesOn(node, column)) {
                return false;
            }
        }
        return false;
    }

    private static boolean ascends(SortKey key, int column) {
        return key.column() == column && !key.descending();
    }

    private static boolean passesOn(LogicalPlan node, int column) {
        return node instanceof LogicalPlan.Filter
                || node instanceof LogicalPlan.Limit
                || (node instanceof LogicalPlan.Join join
                        && join.kind().givesLeftColumns()
                        && column < join.left().schema().size());
    }

    /** The node whose rows reach {@code plan} through nothing but filters, projections and UNNEST. */
    private static LogicalPlan origin(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Filter
                || node instanceof LogicalPlan.Project
                || node instanceof LogicalPlan.Unnest) {
            node = node.inputs().getFirst();
        }
        return node;
    }
}
