package dev.gatun.syntax;

import dev.gatun.window.WindowFrame;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows OVER, with any named window already written out. */
public record WindowSpec(
        List<Term> partition,
        List<OrderItem> order,
        @Nullable Frame frame) {
    /** All rows, in no order. */
    public static final WindowSpec ALL_ROWS = new WindowSpec(List.of(), List.of(), null);

    public record Frame(WindowFrame.Unit unit, Bound start, Bound end, WindowFrame.Exclusion exclusion) {}

    /** @param offset how far from the current row; absent for the current row itself, and for UNBOUNDED */
    public record Bound(Side side, @Nullable Term offset) {
        public static final Bound CURRENT_ROW = new Bound(Side.CURRENT_ROW, null);
    }

    public enum Side {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /** Those that the frame has, the start's first. */
    public List<Term> offsets() {
        return frame == null
                ? List.of()
                : Stream.of(frame.start, frame.end)
                        .flatMap(bound -> Stream.ofNullable(bound.offset))
                        .toList();
    }

    List<Term> terms() {
        return Stream.of(partition, order.stream().map(OrderItem::term).toList(), offsets())
                .flatMap(List::stream)
                .toList();
    }
}
