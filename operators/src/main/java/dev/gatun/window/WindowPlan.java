package dev.gatun.window;

import dev.gatun.expression.Expression;
import dev.gatun.window.aggregate.Aggregators;
import java.util.List;

/**
 * A window and what is sorted for it.
 *
 * @param columns what each sorted column holds: the input's own, {@code inputWidth} of them, and then computed ones
 */
record WindowPlan(Window window, List<Expression> columns, int inputWidth) {
    /** Registers with the block what the call needs prepared. */
    static Computation computation(WindowCall call, Block block) {
        return switch (call) {
            case WindowCall.Aggregate aggregate -> Aggregators.of(aggregate, block);
            case WindowCall.Builtin builtin ->
                switch (builtin.function()) {
                    case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE -> new Ranking(builtin, block);
                    case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> new OtherRow(builtin, block);
                };
        };
    }
}
