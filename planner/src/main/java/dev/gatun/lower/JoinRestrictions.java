package dev.gatun.lower;

import dev.gatun.expression.Expression;
import dev.gatun.join.Join;
import dev.gatun.join.JoinFilter;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Deals the restrictions on a join's output to its two sides, and to both where they are on a key. */
final class JoinRestrictions {
    final List<Restriction> left = new ArrayList<>();
    final List<Restriction> right = new ArrayList<>();

    JoinRestrictions(LogicalPlan.Join join, List<Restriction> restrictions) {
        JoinKind kind = join.kind();
        int leftWidth = kind.givesLeftColumns() ? join.left().schema().size() : 0;
        // Dropping the matches of rows that the join keeps without one would add rows to its output.
        boolean mayDropLeft = !kind.keepsUnmatchedRight();
        boolean mayDropRight = !kind.keepsUnmatchedLeft();
        for (Restriction restriction : restrictions) {
            int column = restriction.column();
            if (column < leftWidth && mayDropLeft) {
                left.add(restriction);
                if (mayDropRight) {
                    across(join, restriction, JoinKey::left, JoinKey::right).ifPresent(right::add);
                }
            } else if (column >= leftWidth && mayDropRight) {
                right.add(restriction.at(column - leftWidth));
                if (mayDropLeft) {
                    across(join, right.getLast(), JoinKey::right, JoinKey::left).ifPresent(left::add);
                }
            }
        }
    }

    /** Adds what the join's own keys rule out. */
    void addKeys(LogicalPlan.Join plan, Join join) {
        for (int key = 0; !plan.kind().keepsUnmatchedLeft() && key < plan.keys().size(); key++) {
            JoinFilter filter = new JoinFilter(join, key);
            new Restriction(0, filter::range, filter)
                    .on(plan.keys().get(key).left())
                    .forEach(left::add);
        }
    }

    private static Optional<Restriction> across(
            LogicalPlan.Join join,
            Restriction restriction,
            Function<JoinKey, Expression> from,
            Function<JoinKey, Expression> to) {
        return join.keys().stream()
                .filter(key -> Restriction.columnOf(from.apply(key)) == restriction.column())
                .flatMap(key -> restriction.on(to.apply(key)))
                .findFirst();
    }
}
