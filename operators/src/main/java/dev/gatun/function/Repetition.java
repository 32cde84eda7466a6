package dev.gatun.function;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;

/** Guards the forms that are built by writing an operand twice, such as BETWEEN. */
public final class Repetition {
    private static final int MOST_NODES = 50_000;

    private Repetition() {}

    /** The operand for a second use, in which it must give the same value. */
    public static Expression again(Expression operand, String form) {
        if (bounded(operand, form)
                .anyMatch(node -> node instanceof Expression.ColumnCall call
                        && call.function().isVolatile())) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "this use of " + form
                            + " on an impure function is not supported; declare it pure, or call it in a subquery");
        }
        if (operand.isVolatile()) {
            throw refusal(form);
        }
        return operand;
    }

    public static GatunException refusal(String form) {
        return new GatunException(
                ErrorCode.UNSUPPORTED,
                "this use of " + form + " on a random value is not supported; compute the value in a subquery");
    }

    /** The operand, if it is small enough to repeat. Without a limit, each level of nesting would double the work. */
    public static Expression bounded(Expression operand, String form) {
        int[] nodes = {0};
        if (operand.anyMatch(_ -> ++nodes[0] > MOST_NODES)) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "an operand of " + form + " expands to more than " + MOST_NODES + " operations");
        }
        return operand;
    }
}
