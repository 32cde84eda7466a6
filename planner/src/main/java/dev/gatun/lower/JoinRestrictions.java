package dev.gatun.lower;

import java.util.ArrayList;
import dev.gatun.expression.Expression;
import java.util.function.Function;
import dev.gatun.join.Join;
import dev.gatun.join.JoinFilter;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import java.util.List;
import dev.gatun.plan.LogicalPlan;
/** Deals the restrictions on a join's output to its two sides, and to both where they are on a key. */
final class JoinRestrictions {
    final List<Restriction> left = new ArrayList<>();
    final List<Restriction> right = new ArrayList<>();

    JoinRestrictions(LogicalPlan.Join join, List<Restriction> restrictions) {
        JoinKind kind = join.kind();
        int leftWidth = kind.givesLeftColumns() ? join.left().schema().size() : 0;
        // Dropping rows from a side whose absence the join pads with nulls would add rows to the output.
        for (Restriction restriction : restrictions) {
            int column = restriction.column();
            if (column < leftWidth && !kind.keepsUnmatchedRight()) {
                left.add(restriction);
                across(join, restriction, JoinKey::left, JoinKey::right, right);
            } else if (column >= leftWidth && kind.givesRightColumns() && !kind.keepsUnmatchedLeft()) {
                right.add(restriction.at(column - leftWidth));
                across(join, right.getLast(), JoinKey::right, JoinKey::left, left);
            }
        }
    }

    /** Adds what the join's own keys rule out. */
    void addKeys(LogicalPlan.Join plan, Join join) {
        for (int key = 0; !plan.kind().keepsUnmatchedLeft() && key < plan.keys().size(); key++) {
            JoinFilter filter = new JoinFilter(join, key);
            new Restriction(0, filter::range, filter).on(plan.keys().get(key).left()).forEach(left::add);
        }
    }

    private static void across(
            LogicalPlan.Join join,
            Restriction restriction,
            Function<JoinKey, Expression> from,
            Function<JoinKey, Expression> to,
            List<Restriction> other) {
        join.keys().stream()
                .filter(key -> key.nulls() != JoinKey.Nulls.UNKNOWN)
                .filter(key -> Restriction.columnOf(from.apply(key)) == restriction.column())
                .flatMap(key -> restriction.on(to.apply(key)))
                .findFirst()
                .ifPresent(other::add);
    }
}
