package dev.gatun.type;

import org.jspecify.annotations.Nullable;

/**
 * Ticks since 1970-01-01 00:00:00.
 *
 * @param zone null for a wall-clock reading. Otherwise the value is an instant, and this is the label that Arrow
 *     carries with it; arithmetic and text use the engine's time zone, not the label.
 */
public record TimestampType(Resolution resolution, @Nullable String zone) implements Type {
    public static final TimestampType TIMESTAMP = new TimestampType(Resolution.MICROSECOND, null);
    public static final TimestampType TIMESTAMPTZ = new TimestampType(Resolution.MICROSECOND, "UTC");

    public boolean isInstant() {
        return zone != null;
    }

    @Override
    public Lane lane() {
        return Lane.LONG;
    }

    @Override
    public String toString() {
        return (isInstant() ? "TIMESTAMPTZ" : "TIMESTAMP") + resolution.suffix();
    }
}
