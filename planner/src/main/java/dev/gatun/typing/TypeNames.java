package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The SQL spellings of types. */
final class TypeNames {
    private static final DecimalType DEFAULT_DECIMAL = new DecimalType(18, 3);
    private static final Map<String, Type> TYPES = new HashMap<>();
    private static final Set<String> NEEDING_PARTS = Set.of("list", "map", "struct", "row");
    private static final Set<String> LACKING = Set.of(
            "uuid",
            "guid",
            "json",
            "bit",
            "bitstring",
            "uhugeint",
            "uint128",
            "bignum",
            "varint",
            "timetz",
            "time with time zone",
            "enum",
            "union",
            "variant",
            "geometry");

    static {
        spell(PrimitiveType.BOOLEAN, "bool", "logical");
        spell(PrimitiveType.TINYINT, "int1");
        spell(PrimitiveType.SMALLINT, "int2", "int16", "short");
        spell(PrimitiveType.INTEGER, "int", "int4", "int32", "signed", "integral");
        spell(PrimitiveType.BIGINT, "int8", "int64", "long", "oid");
        spell(PrimitiveType.UTINYINT, "uint8");
        spell(PrimitiveType.USMALLINT, "uint16");
        spell(PrimitiveType.UINTEGER, "uint32");
        spell(PrimitiveType.UBIGINT, "uint64");
        spell(DecimalType.WIDEST_INTEGER, "hugeint", "int128");
        spell(DEFAULT_DECIMAL, "decimal", "dec", "numeric");
        spell(PrimitiveType.FLOAT, "float4", "real");
        spell(PrimitiveType.DOUBLE, "float8", "double precision");
        spell(PrimitiveType.DATE);
        spell(PrimitiveType.INTERVAL);
        spell(PrimitiveType.VARCHAR, "text", "string", "char", "bpchar", "nvarchar", "nchar", "character");
        spell(PrimitiveType.VARCHAR, "character varying", "char varying", "national character");
        spell(PrimitiveType.BLOB, "bytea", "binary", "varbinary");
        spell(TimeType.TIME, "time without time zone");
        spell(TimestampType.TIMESTAMP, "datetime", "timestamp_us", "timestamp without time zone");
        spell(TimestampType.TIMESTAMPTZ, "timestamp with time zone");
        for (Resolution resolution : Resolution.values()) {
            spell(new TimeType(resolution));
            spell(new TimestampType(resolution, null));
            spell(new TimestampType(resolution, "UTC"));
            spell(new DurationType(resolution));
        }
    }

    private TypeNames() {}

    static Type resolve(String name, List<Integer> parameters) {
        String key = name.toLowerCase(Locale.ROOT);
        Type type = TYPES.get(key);
        if (NEEDING_PARTS.contains(key)) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "type " + name.toUpperCase(Locale.ROOT)
                            + " needs its parts, as in INTEGER[], STRUCT(a INTEGER) or MAP(VARCHAR, INTEGER)");
        }
        if (type == null) {
            throw LACKING.contains(key)
                    ? new GatunException(
                            ErrorCode.UNSUPPORTED, "type " + name.toUpperCase(Locale.ROOT) + " is not supported")
                    : new GatunException(ErrorCode.NOT_FOUND, "type \"" + name + "\" not found");
        }
        if (parameters.isEmpty()) {
            return type;
        }
        int first = parameters.getFirst();
        if (type.equals(DEFAULT_DECIMAL) && parameters.size() <= 2) {
            return new DecimalType(first, parameters.size() == 2 ? parameters.get(1) : 0);
        }
        if (parameters.size() == 1 && first >= 0) {
            if (type == PrimitiveType.VARCHAR) {
                return type;
            }
            if (key.equals("float") && first >= 1 && first <= Double.PRECISION) {
                return first <= Float.PRECISION ? PrimitiveType.FLOAT : PrimitiveType.DOUBLE;
            }
            if (type instanceof TimestampType(Resolution resolution, String zone)
                    && resolution == Resolution.MICROSECOND
                    && first <= 9) {
                return new TimestampType(Resolution.values()[Math.ceilDiv(first, 3)], zone);
            }
        }
        throw new GatunException(
                ErrorCode.INVALID_ARGUMENT,
                "type " + name.toUpperCase(Locale.ROOT) + " does not take the parameters " + parameters);
    }

    private static void spell(Type type, String... aliases) {
        TYPES.put(type.toString().toLowerCase(Locale.ROOT), type);
        for (String alias : aliases) {
            TYPES.put(alias, type);
        }
    }
}
