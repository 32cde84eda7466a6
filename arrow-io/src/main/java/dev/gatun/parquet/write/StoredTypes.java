package dev.gatun.parquet.write;

import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;

/** The physical, logical and converted type that each of the engine's types is stored as. */
final class StoredTypes {
    static final int INTERVAL_BYTES = 12;
    static final int WIDE_DECIMAL_BYTES = 16;
    private static final int MAX_INT_PRECISION = 9;

    private StoredTypes() {}

    static void describe(Type type, SchemaElement element) {
        switch (type) {
            case PrimitiveType primitive -> primitive(primitive, element);
            case DecimalType(int precision, int scale) -> {
                if (precision > DecimalType.MAX_LONG_PRECISION) {
                    element.setType(FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_DECIMAL_BYTES);
                } else {
                    element.setType(precision <= MAX_INT_PRECISION ? INT32 : INT64);
                }
                element.setLogicalType(
                        LogicalType.DECIMAL(new org.apache.parquet.format.DecimalType(scale, precision)));
                element.setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(precision)
                        .setScale(scale);
            }
            case TimeType(Resolution resolution) -> {
                TimeUnit unit = unit(resolution);
                element.setType(unit.isSetMILLIS() ? INT32 : INT64);
                element.setLogicalType(LogicalType.TIME(new org.apache.parquet.format.TimeType(false, unit)));
                convert(unit, ConvertedType.TIME_MILLIS, ConvertedType.TIME_MICROS, element);
            }
            case TimestampType timestamp -> {
                TimeUnit unit = unit(timestamp.resolution());
                element.setType(INT64);
                element.setLogicalType(LogicalType.TIMESTAMP(
                        new org.apache.parquet.format.TimestampType(timestamp.isInstant(), unit)));
                convert(unit, ConvertedType.TIMESTAMP_MILLIS, ConvertedType.TIMESTAMP_MICROS, element);
            }
            case DurationType _ -> element.setType(INT64);
            case NestedType _, OpaqueType _ -> throw new IllegalArgumentException(type + " is not a leaf");
        }
    }

    private static void primitive(PrimitiveType type, SchemaElement element) {
        switch (type) {
            case NULL -> element.setType(INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case BOOLEAN -> element.setType(org.apache.parquet.format.Type.BOOLEAN);
            case TINYINT -> integer(8, true, ConvertedType.INT_8, element);
            case SMALLINT -> integer(16, true, ConvertedType.INT_16, element);
            case INTEGER -> integer(32, true, ConvertedType.INT_32, element);
            case BIGINT -> integer(64, true, ConvertedType.INT_64, element);
            case UTINYINT -> integer(8, false, ConvertedType.UINT_8, element);
            case USMALLINT -> integer(16, false, ConvertedType.UINT_16, element);
            case UINTEGER -> integer(32, false, ConvertedType.UINT_32, element);
            case UBIGINT -> integer(64, false, ConvertedType.UINT_64, element);
            case FLOAT -> element.setType(org.apache.parquet.format.Type.FLOAT);
            case DOUBLE -> element.setType(org.apache.parquet.format.Type.DOUBLE);
            case DATE ->
                element.setType(INT32)
                        .setLogicalType(LogicalType.DATE(new DateType()))
                        .setConverted_type(ConvertedType.DATE);
            case INTERVAL ->
                element.setType(FIXED_LEN_BYTE_ARRAY)
                        .setType_length(INTERVAL_BYTES)
                        .setConverted_type(ConvertedType.INTERVAL);
            case VARCHAR ->
                element.setType(BYTE_ARRAY)
                        .setLogicalType(LogicalType.STRING(new StringType()))
                        .setConverted_type(ConvertedType.UTF8);
            case BLOB -> element.setType(BYTE_ARRAY);
        }
    }

    private static void integer(int bits, boolean signed, ConvertedType converted, SchemaElement element) {
        element.setType(bits == Long.SIZE ? INT64 : INT32).setConverted_type(converted);
        element.setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, signed)));
    }

    /** The format has no unit of seconds. */
    private static TimeUnit unit(Resolution resolution) {
        return switch (resolution) {
            case SECOND, MILLISECOND -> TimeUnit.MILLIS(new MilliSeconds());
            case MICROSECOND -> TimeUnit.MICROS(new MicroSeconds());
            case NANOSECOND -> TimeUnit.NANOS(new NanoSeconds());
        };
    }

    /** The format asks for these on wall-clock times too, for the sake of older readers. */
    private static void convert(TimeUnit unit, ConvertedType millis, ConvertedType micros, SchemaElement element) {
        if (!unit.isSetNANOS()) {
            element.setConverted_type(unit.isSetMILLIS() ? millis : micros);
        }
    }
}
