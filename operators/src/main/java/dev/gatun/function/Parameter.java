package dev.gatun.function;

import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;

/** What an overload takes in one position: a type, or a family of types. */
public enum Parameter {
    BOOLEAN(PrimitiveType.BOOLEAN),
    TINYINT(PrimitiveType.TINYINT),
    SMALLINT(PrimitiveType.SMALLINT),
    INTEGER(PrimitiveType.INTEGER),
    BIGINT(PrimitiveType.BIGINT),
    UTINYINT(PrimitiveType.UTINYINT),
    USMALLINT(PrimitiveType.USMALLINT),
    UINTEGER(PrimitiveType.UINTEGER),
    UBIGINT(PrimitiveType.UBIGINT),
    HUGEINT(DecimalType.WIDEST_INTEGER),
    /** Of any precision and scale. An integer arrives as the narrowest decimal that holds its type. */
    DECIMAL(new DecimalType(1, 0)),
    FLOAT(PrimitiveType.FLOAT),
    DOUBLE(PrimitiveType.DOUBLE),
    DATE(PrimitiveType.DATE),
    TIME(TimeType.TIME),
    TIMESTAMP(TimestampType.TIMESTAMP),
    TIMESTAMPTZ(TimestampType.TIMESTAMPTZ),
    /** In the argument's own resolution, like the next two. */
    ANY_TIME(TimeType.TIME),
    ANY_TIMESTAMP(TimestampType.TIMESTAMP),
    ANY_TIMESTAMPTZ(TimestampType.TIMESTAMPTZ),
    INTERVAL(PrimitiveType.INTERVAL),
    VARCHAR(PrimitiveType.VARCHAR),
    BLOB(PrimitiveType.BLOB),
    /** Of any elements, like the next two. */
    LIST(new ListType(PrimitiveType.NULL)),
    MAP(new MapType(PrimitiveType.NULL, PrimitiveType.NULL)),
    STRUCT(StructType.of()),
    /** Arrives in the type in which it is compared with the first argument's elements or keys. */
    ELEMENT(PrimitiveType.NULL),
    /** Any type, unconverted. */
    ANY(PrimitiveType.NULL),
    /** Any type; all the arguments arrive in the one that they have in common. */
    COMMON(PrimitiveType.NULL);

    @SuppressWarnings("ImmutableEnumChecker") // Every Type is a record or an enum.
    private final Type type;

    Parameter(Type type) {
        this.type = type;
    }

    /** The type in which an argument of type {@code given} arrives. */
    public Type typeFor(Type given) {
        return switch (this) {
            case ANY, COMMON, ELEMENT -> given;
            case LIST, MAP, STRUCT -> type.getClass().isInstance(given) ? given : type;
            case DECIMAL -> ExactTypes.isExact(given) ? ExactTypes.asDecimal(given) : type;
            case ANY_TIME -> given instanceof TimeType ? given : type;
            case ANY_TIMESTAMP -> given instanceof TimestampType it ? new TimestampType(it.resolution(), null) : type;
            case ANY_TIMESTAMPTZ -> given instanceof TimestampType it && it.isInstant() ? given : type;
            case TIMESTAMPTZ ->
                given instanceof TimestampType it && it.isInstant()
                        ? new TimestampType(Resolution.MICROSECOND, it.zone())
                        : type;
            default -> type;
        };
    }

    /** The type itself, or the usual member of the family. */
    public Type type() {
        return type;
    }
}
