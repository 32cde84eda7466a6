package dev.gatun.window;

import dev.gatun.expression.Expression;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;

/** The window functions that are not aggregates. Every argument that counts rows is a BIGINT. */
public enum WindowFunction {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    /** Takes the number of buckets. */
    NTILE,
    /** Takes the value, the offset, and a default of the value's type. */
    LAG,
    /** Takes what {@link #LAG} does. */
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    /** Takes the value, and its place in the frame from 1. */
    NTH_VALUE;

    public Type resultType(List<Expression> arguments) {
        return switch (this) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> PrimitiveType.BIGINT;
            case PERCENT_RANK, CUME_DIST -> PrimitiveType.DOUBLE;
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                arguments.getFirst().type();
        };
    }

    public boolean readsFrame() {
        return this == FIRST_VALUE || this == LAST_VALUE || this == NTH_VALUE;
    }
}
