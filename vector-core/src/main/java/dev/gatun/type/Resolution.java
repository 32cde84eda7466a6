package dev.gatun.type;

/** The tick in which a time, timestamp or duration is counted. */
public enum Resolution {
    SECOND(1, "_S"),
    MILLISECOND(1_000, "_MS"),
    MICROSECOND(1_000_000, ""),
    NANOSECOND(1_000_000_000, "_NS");

    private final long ticksPerSecond;
    private final String suffix;

    Resolution(long ticksPerSecond, String suffix) {
        this.ticksPerSecond = ticksPerSecond;
        this.suffix = suffix;
    }

    public long ticksPerSecond() {
        return ticksPerSecond;
    }

    /** What a type's name ends in; nothing for microseconds, SQL's default. */
    String suffix() {
        return suffix;
    }
}
