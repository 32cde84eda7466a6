package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Proves from a plan's form, never from estimates, that no two of its rows agree on some columns. */
final class Uniqueness {
    /** Shared plans can stand for a tree of any size. */
    private int nodesLeft = 64;

    private Uniqueness() {}

    /** Whether a left row can have at most one match. */
    static boolean matchesOnce(LogicalPlan.Join join) {
        return new Uniqueness().matchesOnce(join.right(), join.keys(), JoinKey::right);
    }

    static boolean hasExactlyOneRow(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Project
                || node instanceof LogicalPlan.Shared
                || (node instanceof LogicalPlan.Join join && join.kind() == JoinKind.SINGLE)) {
            node = node instanceof LogicalPlan.Shared reader
                    ? reader.shared().plan()
                    : node.inputs().getFirst();
        }
        return (node instanceof LogicalPlan.Aggregate aggregate
                        && aggregate.keys().isEmpty())
                || (node instanceof LogicalPlan.Rows rows && rows.rows().size() == 1);
    }

    private boolean matchesOnce(LogicalPlan input, List<JoinKey> keys, Function<JoinKey, Expression> side) {
        return isUnique(input, passedOn(keys.stream().map(side)));
    }

    private boolean isUnique(LogicalPlan plan, BitSet columns) {
        return nodesLeft-- > 0
                && switch (plan) {
                    case LogicalPlan.Aggregate aggregate ->
                        columns.nextClearBit(0) >= aggregate.keys().size();
                    case LogicalPlan.Rows rows -> rows.rows().size() <= 1;
                    case LogicalPlan.Limit limit -> limit.count() <= 1 || isUnique(limit.input(), columns);
                    case LogicalPlan.LimitPerKey limit ->
                        limit.count() <= 1 && limit.keys().stream().allMatch(columns::get);
                    case LogicalPlan.Filter filter -> isUnique(filter.input(), columns);
                    case LogicalPlan.Window window ->
                        isUnique(window.input(), columns.get(0, Trees.width(window.input())));
                    case LogicalPlan.Sort sort -> isUnique(sort.input(), columns);
                    case LogicalPlan.Project project ->
                        isUnique(project.input(), passedOn(columns.stream().mapToObj(project.expressions()::get)));
                    case LogicalPlan.Shared reader -> {
                        BitSet read = new BitSet();
                        columns.stream().map(reader.columns()::get).forEach(read::set);
                        yield isUnique(reader.shared().plan(), read);
                    }
                    case LogicalPlan.Join join -> isUnique(join, columns);
                    case LogicalPlan.Scan _,
                            LogicalPlan.Unnest _,
                            LogicalPlan.Repeat _,
                            LogicalPlan.Recursive _,
                            LogicalPlan.Union _,
                            LogicalPlan.Merge _ -> false;
                };
    }

    private boolean isUnique(LogicalPlan.Join join, BitSet columns) {
        int leftWidth = Trees.width(join.left());
        BitSet left = columns.get(0, leftWidth);
        return switch (join.kind()) {
            case SEMI, ANTI, MARK, SINGLE -> isUnique(join.left(), left);
            case RIGHT_SEMI, RIGHT_ANTI -> isUnique(join.right(), columns);
            case LEFT, INNER ->
                (isUnique(join.left(), left) && matchesOnce(join.right(), join.keys(), JoinKey::right))
                        || (join.kind() == JoinKind.INNER
                                && isUnique(join.right(), Columns.from(columns, leftWidth))
                                && matchesOnce(join.left(), join.keys(), JoinKey::left));
            case RIGHT, FULL -> false;
        };
    }

    private static BitSet passedOn(Stream<Expression> expressions) {
        BitSet columns = new BitSet();
        expressions.mapToInt(Columns::passedOn).filter(column -> column >= 0).forEach(columns::set);
        return columns;
    }
}
