package dev.gatun.estimate;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.PrimitiveType;
import dev.gatun.window.WindowCall;
import java.util.function.IntFunction;

/** Estimates the columns that a window adds. Only the range of a rank is known. */
final class WindowEstimate {
    private WindowEstimate() {}

    static Estimate of(LogicalPlan.Window window, Estimate input) {
        ColumnEstimate.Home home = new ColumnEstimate.Home(input.rows());
        IntFunction<ColumnEstimate> columns = column -> {
            if (column < input.width()) {
                return input.column(column);
            }
            double size = input.rows()
                    / input.combinations(
                            window.partition().stream().map(input::column).toList());
            return window.calls().get(column - input.width()) instanceof WindowCall.Builtin builtin
                            && builtin.arguments().isEmpty()
                            && builtin.type() == PrimitiveType.BIGINT
                    ? ColumnEstimate.of(size, home).withRange(1, size, true)
                    : ColumnEstimate.of(input.rows(), home);
        };
        return new Estimate(input.rows(), false, input.width() + window.calls().size(), columns, null);
    }
}
