package dev.gatun.scan;

import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values from {@code low} to {@code high} in SQL's order, both included, as the lane of a column holds them. An
 * absent end is open.
 *
 * @param nulls whether null is in the range too
 * @param only if present, just these of the values between the ends
 */
public record ValueRange(
        @Nullable Value low,
        @Nullable Value high,
        boolean nulls,
        @Nullable List<Value> only) {
    /** A source tests each listed value against each chunk. */
    public static final int MOST_LISTED = 256;

    public static final ValueRange ALL = new ValueRange(null, null, true);

    public ValueRange(@Nullable Value low, @Nullable Value high, boolean nulls) {
        this(low, high, nulls, null);
    }
}
