package dev.gatun.evaluate;

import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.Set;

/** A condition that keeps all its rows if it fails on the value of one. */
record Attempt(Node condition) implements Node {
    private static final Set<ErrorCode> BAD_VALUE = Set.of(
            ErrorCode.CONVERSION,
            ErrorCode.OVERFLOW,
            ErrorCode.INVALID_ARGUMENT,
            ErrorCode.LIMIT_EXCEEDED,
            ErrorCode.USER_CODE);

    @Override
    public Column evaluate(Frame frame, Selection rows) {
        return Node.booleans(select(frame, rows).bitmap(), null, rows.size());
    }

    @Override
    public Selection select(Frame frame, Selection rows) {
        try {
            return condition.select(frame, rows);
        } catch (GatunException failure) {
            if (BAD_VALUE.contains(failure.code())) {
                return rows;
            }
            throw failure;
        }
    }
}
