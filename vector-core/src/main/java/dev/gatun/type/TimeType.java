package dev.gatun.type;

/** A time of day, in ticks since midnight. */
public record TimeType(Resolution resolution) implements Type {
    public static final TimeType TIME = new TimeType(Resolution.MICROSECOND);

    @Override
    public Lane lane() {
        return Lane.LONG;
    }

    @Override
    public String toString() {
        return "TIME" + resolution.suffix();
    }
}
