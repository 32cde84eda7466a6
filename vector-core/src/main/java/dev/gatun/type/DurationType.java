package dev.gatun.type;

/** Arrow's duration, in ticks. Its range is beyond INTERVAL's, so it becomes one only when computed on. */
public record DurationType(Resolution resolution) implements Type {
    @Override
    public Lane lane() {
        return Lane.LONG;
    }

    @Override
    public String toString() {
        return "DURATION" + resolution.suffix();
    }
}
