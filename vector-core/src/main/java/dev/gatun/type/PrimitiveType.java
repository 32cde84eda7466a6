package dev.gatun.type;

/** The types that take no parameter. */
public enum PrimitiveType implements Type {
    /** The type of a bare {@code NULL}: every row is null. */
    NULL(Lane.INT),
    BOOLEAN(Lane.BIT),
    TINYINT(Lane.INT),
    SMALLINT(Lane.INT),
    INTEGER(Lane.INT),
    BIGINT(Lane.LONG),
    UTINYINT(Lane.INT),
    USMALLINT(Lane.INT),
    UINTEGER(Lane.LONG),
    UBIGINT(Lane.INT128),
    FLOAT(Lane.FLOAT),
    DOUBLE(Lane.DOUBLE),
    /** Days since 1970-01-01. */
    DATE(Lane.INT),
    /** Arrow's month-day-nano layout: months and then days in the low word, nanoseconds in the high word. */
    INTERVAL(Lane.INT128),
    /** Valid UTF-8, ordered by its bytes. */
    VARCHAR(Lane.VIEW),
    BLOB(Lane.VIEW);

    private final Lane lane;

    PrimitiveType(Lane lane) {
        this.lane = lane;
    }

    @Override
    public Lane lane() {
        return lane;
    }

    public boolean isInteger() {
        return compareTo(TINYINT) >= 0 && compareTo(UBIGINT) <= 0;
    }
}
