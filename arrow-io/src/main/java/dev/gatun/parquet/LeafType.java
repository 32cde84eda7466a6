package dev.gatun.parquet;

import dev.gatun.type.DecimalType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.UUID;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the values of a primitive column mean, from its logical type, or else its converted type.
 *
 * @param width the bytes of one stored value; 0 for booleans and for byte arrays of any length
 */
public record LeafType(Type type, Form form, int width) {
    /** How a stored value becomes the engine's. */
    public enum Form {
        BOOLEAN,
        SIGNED,
        UNSIGNED,
        FLOATING,
        BYTES,
        /** Two's complement, the highest byte first. */
        DECIMAL_BYTES,
        FLOAT16,
        INT96,
        UUID,
        INTERVAL,
        /** No value is ever read. */
        NONE
    }

    /** @param binaryAsString whether a byte array with no annotation is text */
    public static LeafType of(SchemaElement element, boolean binaryAsString) {
        LeafType physical = physical(element);
        LogicalType logical = element.logicalType;
        if (physical.form == Form.NONE) {
            return physical;
        }
        // A logical type that is newer than this reader has no field set.
        if (logical != null && logical.isSet()) {
            return physical.logical(logical);
        }
        if (element.isSetConverted_type()) {
            return physical.converted(element);
        }
        return binaryAsString && physical.isVariable() ? physical.bytes(PrimitiveType.VARCHAR) : physical;
    }

    /** Whether each value is stored with its own length. */
    public boolean isVariable() {
        return width == 0 && form != Form.BOOLEAN;
    }

    private static LeafType physical(SchemaElement element) {
        return switch (element.type) {
            case BOOLEAN -> new LeafType(PrimitiveType.BOOLEAN, Form.BOOLEAN, 0);
            case INT32 -> new LeafType(PrimitiveType.INTEGER, Form.SIGNED, 4);
            case INT64 -> new LeafType(PrimitiveType.BIGINT, Form.SIGNED, 8);
            case INT96 -> new LeafType(TimestampType.TIMESTAMP, Form.INT96, 12);
            case FLOAT -> new LeafType(PrimitiveType.FLOAT, Form.FLOATING, 4);
            case DOUBLE -> new LeafType(PrimitiveType.DOUBLE, Form.FLOATING, 8);
            case BYTE_ARRAY -> new LeafType(PrimitiveType.BLOB, Form.BYTES, 0);
            case FIXED_LEN_BYTE_ARRAY ->
                element.type_length > 0
                        ? new LeafType(PrimitiveType.BLOB, Form.BYTES, element.type_length)
                        : opaque("FIXED_LEN_BYTE_ARRAY(" + element.type_length + ")");
        };
    }

    private LeafType logical(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> bytes(PrimitiveType.VARCHAR);
            case BSON, GEOMETRY, GEOGRAPHY -> bytes(PrimitiveType.BLOB);
            case DECIMAL -> decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
            case DATE -> number(PrimitiveType.DATE, Form.SIGNED, 4);
            case TIME -> time(resolution(logical.getTIME().unit));
            case TIMESTAMP ->
                timestamp(resolution(logical.getTIMESTAMP().unit), logical.getTIMESTAMP().isAdjustedToUTC);
            case INTEGER -> integer(logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned);
            case UNKNOWN -> new LeafType(PrimitiveType.NULL, Form.NONE, width);
            case UUID -> fixed(PrimitiveType.VARCHAR, Form.UUID, 16);
            case FLOAT16 -> fixed(PrimitiveType.FLOAT, Form.FLOAT16, 2);
            case LIST, MAP, VARIANT -> misfit(logical.getSetField());
        };
    }

    private LeafType converted(SchemaElement element) {
        return switch (element.converted_type) {
            case UTF8, ENUM, JSON -> bytes(PrimitiveType.VARCHAR);
            case BSON -> bytes(PrimitiveType.BLOB);
            case DECIMAL -> decimal(element.precision, element.scale);
            case DATE -> number(PrimitiveType.DATE, Form.SIGNED, 4);
            case TIME_MILLIS -> time(Resolution.MILLISECOND);
            case TIME_MICROS -> time(Resolution.MICROSECOND);
            // The format calls these instants, but writers gave them to wall-clock times too, and readers agree on
            // that.
            case TIMESTAMP_MILLIS -> timestamp(Resolution.MILLISECOND, false);
            case TIMESTAMP_MICROS -> timestamp(Resolution.MICROSECOND, false);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case INTERVAL -> fixed(PrimitiveType.INTERVAL, Form.INTERVAL, 12);
            case LIST, MAP, MAP_KEY_VALUE -> misfit(element.converted_type);
        };
    }

    private LeafType integer(int bits, boolean signed) {
        Type meant = switch (bits) {
            case 8 -> signed ? PrimitiveType.TINYINT : PrimitiveType.UTINYINT;
            case 16 -> signed ? PrimitiveType.SMALLINT : PrimitiveType.USMALLINT;
            case 32 -> signed ? PrimitiveType.INTEGER : PrimitiveType.UINTEGER;
            case 64 -> signed ? PrimitiveType.BIGINT : PrimitiveType.UBIGINT;
            default -> new OpaqueType("INT(" + bits + ")");
        };
        return number(meant, signed ? Form.SIGNED : Form.UNSIGNED, bits == 64 ? 8 : 4);
    }

    private LeafType decimal(int precision, int scale) {
        if (precision < 1 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision) {
            return opaque("DECIMAL(" + precision + "," + scale + ")");
        }
        DecimalType meant = new DecimalType(precision, scale);
        return form == Form.BYTES ? new LeafType(meant, Form.DECIMAL_BYTES, width) : number(meant, Form.SIGNED, width);
    }

    private LeafType time(@Nullable Resolution unit) {
        return unit == null
                ? opaque("TIME in an unknown unit")
                : number(new TimeType(unit), Form.SIGNED, unit == Resolution.MILLISECOND ? 4 : 8);
    }

    private LeafType timestamp(@Nullable Resolution unit, boolean isInstant) {
        if (unit == null) {
            return opaque("TIMESTAMP in an unknown unit");
        }
        return form == Form.INT96 ? this : number(new TimestampType(unit, isInstant ? "UTC" : null), Form.SIGNED, 8);
    }

    private static @Nullable Resolution resolution(TimeUnit unit) {
        if (unit.isSetMILLIS()) {
            return Resolution.MILLISECOND;
        }
        return unit.isSetMICROS() ? Resolution.MICROSECOND : unit.isSetNANOS() ? Resolution.NANOSECOND : null;
    }

    private LeafType number(Type meant, Form meantForm, int bytes) {
        return form == Form.SIGNED && width == bytes ? new LeafType(meant, meantForm, width) : misfit(meant);
    }

    private LeafType bytes(Type meant) {
        return fixed(meant, Form.BYTES, width);
    }

    private LeafType fixed(Type meant, Form meantForm, int bytes) {
        return form == Form.BYTES && width == bytes ? new LeafType(meant, meantForm, width) : misfit(meant);
    }

    private LeafType misfit(Object meant) {
        return opaque(meant + " stored as " + type);
    }

    private static LeafType opaque(String name) {
        return new LeafType(new OpaqueType(name), Form.NONE, 0);
    }
}
