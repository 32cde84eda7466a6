package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deals out one join's own conditions, and those that arrive from above, to its inputs, its keys and itself. */
final class PushIntoJoin {
    private final LogicalPlan.Join join;
    private final JoinKind kind;
    private final int leftWidth;
    private final ExtractKeys keys;
    private final List<Expression> left = new ArrayList<>();
    private final List<Expression> right = new ArrayList<>();

    PushIntoJoin(LogicalPlan.Join join) {
        this.join = join;
        this.kind = join.kind();
        this.leftWidth = Trees.width(join.left());
        this.keys = new ExtractKeys(join.keys(), leftWidth);
    }

    Trees.Step<List<Expression>, LogicalPlan> step(List<Expression> arriving) {
        List<Expression> own = new ArrayList<>(Conditions.conjuncts(join.conditions()));
        List<Expression> residual = new ArrayList<>();
        Barrier above;
        if (kind == JoinKind.INNER) {
            // What can fail waits in a filter above, so that the join's own conditions are free to be reordered.
            own.addAll(arriving);
            above = dealOwn(own, residual);
        } else {
            residual.addAll(dealOwn(own, null).staying());
            above = dealArriving(arriving);
        }
        LogicalPlan.Join dealt =
                new LogicalPlan.Join(kind, join.left(), join.right(), keys.all(), Conditions.conjuncts(residual));
        InferFilters.across(dealt, left, right);
        return new Trees.Step<>(dealt.inputs(), List.of(left, right), inputs -> above.over(Trees.over(dealt, inputs)));
    }

    /** @param onPairs takes the conditions on both sides that cannot fail, or is null for them to stay too */
    private Barrier dealOwn(List<Expression> conditions, @Nullable List<Expression> onPairs) {
        Barrier barrier = new Barrier(true);
        boolean toLeft = !kind.keepsUnmatchedLeft();
        boolean toRight = !kind.keepsUnmatchedRight();
        for (Expression condition : conditions) {
            if (!keys.take(condition, barrier.staying()) && !toInput(condition, barrier, toLeft, toRight, leftWidth)) {
                if (onPairs == null) {
                    barrier.keep(condition);
                } else {
                    barrier.offer(condition, condition, onPairs);
                }
            }
        }
        return barrier;
    }

    private Barrier dealArriving(List<Expression> conditions) {
        Barrier barrier = new Barrier(kind != JoinKind.MARK && !(kind.givesLeftColumns() && kind.givesRightColumns()));
        boolean toLeft = kind.givesLeftColumns() && !kind.keepsUnmatchedRight();
        boolean toRight = kind.givesRightColumns() && !kind.keepsUnmatchedLeft();
        for (Expression condition : conditions) {
            if (!toInput(condition, barrier, toLeft, toRight, kind.givesLeftColumns() ? leftWidth : 0)) {
                barrier.keep(condition);
            }
        }
        return barrier;
    }

    /** Offers the condition to an input that has its columns. Failing that, gives each what it implies there. */
    private boolean toInput(Expression condition, Barrier barrier, boolean toLeft, boolean toRight, int firstRight) {
        BitSet columns = Columns.of(condition);
        if (toLeft && Columns.areWithin(columns, 0, firstRight)) {
            barrier.offer(condition, condition, left);
            return true;
        }
        if (toRight && Columns.areWithin(columns, firstRight, Integer.MAX_VALUE)) {
            barrier.offer(condition, Columns.shift(condition, -firstRight), right);
            return true;
        }
        if (toLeft && condition instanceof Expression.Or) {
            left.add(Conditions.implied(condition, 0, firstRight));
        }
        if (toRight && condition instanceof Expression.Or) {
            right.add(Columns.shift(Conditions.implied(condition, firstRight, Integer.MAX_VALUE), -firstRight));
        }
        return false;
    }
}
