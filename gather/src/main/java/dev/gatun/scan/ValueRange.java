package dev.gatun.scan;

import dev.gatun.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * The values from {@code low} to {@code high} in SQL's order, both included, as the lane of a column holds them. An
 * absent end is open.
 *
 * @param nulls whether null is in the range too
 */
public record ValueRange(@Nullable Value low, @Nullable Value high, boolean nulls) {
    public static final ValueRange ALL = new ValueRange(null, null, true);
}
