package dev.gatun.window;

import dev.gatun.expression.Expression;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of its partition that a function sees from the current row.
 *
 * @param rangeKey for RANGE with an offset, the window's one order key, cast to the type of the offsets' values; else null
 */
public record WindowFrame(
        Unit unit,
        Bound start,
        Bound end,
        Exclusion exclusion,
        @Nullable Expression rangeKey) {
    /** The frame of a window that names none: up to the current row's last peer. */
    public static final WindowFrame DEFAULT =
            new WindowFrame(Unit.RANGE, Bound.UNBOUNDED, Bound.CURRENT_ROW, Exclusion.NO_OTHERS, null);

    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    public enum Kind {
        /** The partition's first row for a start, and its last for an end. */
        UNBOUNDED,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /**
     * @param offset present for PRECEDING and FOLLOWING. For ROWS and GROUPS, a BIGINT count. For RANGE, the key's value
     *     at the bound: {@code key - n} for PRECEDING and {@code key + n} for FOLLOWING, or the reverse if it descends
     */
    public record Bound(Kind kind, @Nullable Expression offset) {
        public static final Bound UNBOUNDED = new Bound(Kind.UNBOUNDED, null);
        public static final Bound CURRENT_ROW = new Bound(Kind.CURRENT_ROW, null);

        private Bound map(UnaryOperator<Expression> change) {
            return offset == null ? this : new Bound(kind, change.apply(offset));
        }
    }

    /** Whether every frame is all of its partition's rows up to some point. */
    public boolean startsWithPartition() {
        return start.kind() == Kind.UNBOUNDED && exclusion == Exclusion.NO_OTHERS;
    }

    /** @param ordered whether the window has an order. If not, all the rows of a partition are peers */
    public boolean isWholePartition(boolean ordered) {
        return startsWithPartition()
                && (end.kind() == Kind.UNBOUNDED || (!ordered && unit != Unit.ROWS && end.kind() == Kind.CURRENT_ROW));
    }

    WindowFrame map(UnaryOperator<Expression> change) {
        return new WindowFrame(
                unit, start.map(change), end.map(change), exclusion, rangeKey == null ? null : change.apply(rangeKey));
    }
}
