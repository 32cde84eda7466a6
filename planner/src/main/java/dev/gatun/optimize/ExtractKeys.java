package dev.gatun.optimize;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKey;
import dev.gatun.optimize.scalar.Columns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes keys of the equalities between a join's sides. A key is computed for every row of its side, matched or not,
 * even if it can fail, since the alternative is a cross product. Earlier conditions on that side still guard it.
 */
final class ExtractKeys {
    private final Set<JoinKey> keys;
    private final int leftWidth;
    private final List<Expression> tentative = new ArrayList<>();

    ExtractKeys(List<JoinKey> given, int leftWidth) {
        this.keys = new LinkedHashSet<>(given);
        this.leftWidth = leftWidth;
    }

    List<JoinKey> all() {
        return List.copyOf(keys);
    }

    /**
     * Whether a key now stands for the condition.
     *
     * @param unpushed the earlier conditions that the inputs' rows may yet fail
     */
    boolean take(Expression condition, List<Expression> unpushed) {
        Expression tested = condition instanceof Expression.Tentative copy ? copy.condition() : condition;
        JoinKey sides = equality(tested);
        if (sides != null && isRight(sides.left())) {
            sides = new JoinKey(/* left= */ sides.right(), /* right= */ sides.left(), sides.nulls());
        }
        if (sides == null || !isLeft(sides.left()) || !isRight(sides.right()) || tested.isVolatile()) {
            if (condition instanceof Expression.Tentative) {
                tentative.add(tested);
            }
            return false;
        }
        keys.add(new JoinKey(
                guarded(sides.left(), unpushed, this::isLeft),
                Columns.shift(guarded(sides.right(), unpushed, this::isRight), -leftWidth),
                sides.nulls()));
        return true;
    }

    /** Null where a guard is not true. Those guards are tested again, so such a row gives no pair. */
    private Expression guarded(Expression operand, List<Expression> unpushed, Predicate<Expression> onItsSide) {
        if (!operand.canFail()) {
            return operand;
        }
        BitSet columns = Columns.of(operand);
        List<Expression> guards = Stream.concat(unpushed.stream(), tentative.stream())
                .filter(guard -> onItsSide.test(guard) && !guard.isVolatile())
                .filter(guard -> !guard.canFail() || Columns.of(guard).intersects(columns))
                .distinct()
                .toList();
        return guards.isEmpty()
                ? operand
                : new Expression.Case(
                        List.of(new Expression.And(guards)), List.of(operand), Constants.nullOf(operand.type()));
    }

    private static @Nullable JoinKey equality(Expression condition) {
        if (condition instanceof Expression.Compare compare && compare.comparison() == Comparison.EQUAL) {
            return new JoinKey(compare.left(), compare.right());
        }
        // IS NOT DISTINCT FROM is typed as NOT coalesce(a <> b, (a IS NULL) <> (b IS NULL)).
        if (condition instanceof Expression.Not(Expression.Coalesce(List<Expression> parts))
                && parts.size() == 2
                && parts.getFirst() instanceof Expression.Compare values
                && parts.getLast() instanceof Expression.Compare nulls
                && values.comparison() == Comparison.NOT_EQUAL
                && nulls.comparison() == Comparison.NOT_EQUAL
                && testsForNull(nulls.left(), values.left())
                && testsForNull(nulls.right(), values.right())) {
            return new JoinKey(values.left(), values.right(), JoinKey.Nulls.EQUAL);
        }
        return null;
    }

    private static boolean testsForNull(Expression test, Expression value) {
        boolean isCast = value instanceof Expression.Retype
                || (value instanceof Expression.Call call
                        && call.function().name().equals("CAST"));
        return test.equals(new Expression.IsNull(value))
                || (isCast && testsForNull(test, value.children().getFirst()));
    }

    private boolean isLeft(Expression operand) {
        BitSet columns = Columns.of(operand);
        return !columns.isEmpty() && columns.length() <= leftWidth;
    }

    private boolean isRight(Expression operand) {
        return Columns.of(operand).nextSetBit(0) >= leftWidth;
    }
}
