package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.syntax.Term;
import dev.gatun.syntax.WindowSpec;
import dev.gatun.window.WindowFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a window function sees, for {@link Expr#over}. Immutable; {@link Expressions#window} starts one. Without
 * a frame, a row sees its partition up to the last row that ties with it in the order.
 */
public final class Window {
    public static final Bound UNBOUNDED_PRECEDING = new Bound(WindowSpec.Side.PRECEDING, null);
    public static final Bound CURRENT_ROW = new Bound(WindowSpec.Side.CURRENT_ROW, null);
    public static final Bound UNBOUNDED_FOLLOWING = new Bound(WindowSpec.Side.FOLLOWING, null);

    final WindowSpec spec;

    Window(WindowSpec spec) {
        this.spec = spec;
    }

    /** @param offset a count of rows or groups; for {@link #range}, a number or an interval. It may be an {@link Expr} */
    public static Bound preceding(Object offset) {
        return new Bound(WindowSpec.Side.PRECEDING, Expr.termOf(requireNonNull(offset, "offset")));
    }

    /** @param offset as for {@link #preceding} */
    public static Bound following(Object offset) {
        return new Bound(WindowSpec.Side.FOLLOWING, Expr.termOf(requireNonNull(offset, "offset")));
    }

    public Window partitionBy(Expr... keys) {
        return new Window(new WindowSpec(Expr.termsOf(List.of(keys)), spec.order(), spec.frame()));
    }

    public Window partitionBy(String... names) {
        return partitionBy(Expr.columns(names));
    }

    public Window orderBy(SortOrder... orders) {
        return new Window(new WindowSpec(spec.partition(), SortOrder.items(orders), spec.frame()));
    }

    /** Orders by these columns, ascending. */
    public Window orderBy(String... names) {
        return orderBy(SortOrder.ascending(names));
    }

    /** A frame whose offsets count rows. Both ends are included. */
    public Window rows(Bound start, Bound end) {
        return frame(WindowFrame.Unit.ROWS, start, end);
    }

    /** A frame whose offsets are distances from the row's value of the one sort key. */
    public Window range(Bound start, Bound end) {
        return frame(WindowFrame.Unit.RANGE, start, end);
    }

    /** A frame whose offsets count groups of rows that tie in the order. */
    public Window groups(Bound start, Bound end) {
        return frame(WindowFrame.Unit.GROUPS, start, end);
    }

    public Window excludeCurrentRow() {
        return exclude(WindowFrame.Exclusion.CURRENT_ROW);
    }

    /** Leaves the row, and those that tie with it, out of the frame. */
    public Window excludeGroup() {
        return exclude(WindowFrame.Exclusion.GROUP);
    }

    /** Leaves the other rows that tie with it out of the frame. */
    public Window excludeTies() {
        return exclude(WindowFrame.Exclusion.TIES);
    }

    private Window frame(WindowFrame.Unit unit, Bound start, Bound end) {
        WindowFrame.Exclusion kept = spec.frame() == null
                ? WindowFrame.Exclusion.NO_OTHERS
                : spec.frame().exclusion();
        return with(new WindowSpec.Frame(unit, start.spec, end.spec, kept));
    }

    private Window exclude(WindowFrame.Exclusion exclusion) {
        WindowSpec.Frame frame = spec.frame();
        return frame == null
                ? range(UNBOUNDED_PRECEDING, CURRENT_ROW).exclude(exclusion)
                : with(new WindowSpec.Frame(frame.unit(), frame.start(), frame.end(), exclusion));
    }

    private Window with(WindowSpec.Frame frame) {
        return new Window(new WindowSpec(spec.partition(), spec.order(), frame));
    }

    /** One end of a frame. */
    public static final class Bound {
        private final WindowSpec.Bound spec;

        private Bound(WindowSpec.Side side, @Nullable Term offset) {
            this.spec = new WindowSpec.Bound(side, offset);
        }
    }
}
