package dev.gatun.arrow.ipc;

import static dev.gatun.type.PrimitiveType.BLOB;
import static dev.gatun.type.PrimitiveType.INTERVAL;
import static dev.gatun.type.PrimitiveType.VARCHAR;

import com.google.flatbuffers.Table;
import dev.gatun.arrow.array.Conversion;
import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.column.Layout;
import dev.gatun.error.GatunException;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Maps Arrow's types to the engine's. An extension type is only metadata here, so it reads as its storage. */
final class TypeReader {
    private TypeReader() {}

    static Encoding encoding(Field field) {
        Encoding values = values(field);
        DictionaryEncoding dictionary = field.dictionary();
        if (dictionary == null || values instanceof Encoding.Opaque) {
            return values;
        }
        Int index = dictionary.indexType();
        return new Encoding.Coded(index == null ? Layout.I32 : integer(index).layout(), values, dictionary.id());
    }

    static <T extends Table> T details(Field field, T table) {
        if (field.type(table) == null) {
            throw Corrupt.data("a field has no type");
        }
        return table;
    }

    private static Encoding values(Field field) {
        return switch (field.typeType()) {
            case Type.Null -> new Encoding.Nulls();
            case Type.Bool -> new Encoding.Plain(PrimitiveType.BOOLEAN, Layout.BIT);
            case Type.Int -> integer(details(field, new Int()));
            case Type.FloatingPoint ->
                floating(details(field, new FloatingPoint()).precision());
            case Type.Decimal -> decimal(details(field, new Decimal()));
            case Type.Date -> date(details(field, new Date()).unit());
            case Type.Time -> time(details(field, new Time()));
            case Type.Timestamp -> timestamp(details(field, new Timestamp()));
            case Type.Duration ->
                new Encoding.Plain(
                        new DurationType(
                                resolution(details(field, new Duration()).unit())),
                        Layout.I64);
            case Type.Interval -> interval(details(field, new Interval()).unit());
            case Type.Utf8 -> new Encoding.Offsets(VARCHAR, Integer.BYTES);
            case Type.LargeUtf8 -> new Encoding.Offsets(VARCHAR, Long.BYTES);
            case Type.Utf8View -> new Encoding.Viewed(VARCHAR);
            case Type.Binary -> new Encoding.Offsets(BLOB, Integer.BYTES);
            case Type.LargeBinary -> new Encoding.Offsets(BLOB, Long.BYTES);
            case Type.BinaryView -> new Encoding.Viewed(BLOB);
            case Type.FixedSizeBinary -> {
                int width = details(field, new FixedSizeBinary()).byteWidth();
                if (width < 0) {
                    throw undefined("binary width", width);
                }
                yield new Encoding.FixedBinary(width);
            }
            case Type.List, Type.LargeList, Type.FixedSizeList, Type.ListView, Type.LargeListView ->
                NestedTypeReader.read(field);
            case Type.Struct_, Type.Map, Type.RunEndEncoded -> NestedTypeReader.read(field);
            case Type.Union -> opaque("UNION");
            default -> throw undefined("type", field.typeType());
        };
    }

    private static Encoding.Plain integer(Int type) {
        boolean signed = type.isSigned();
        PrimitiveType mapped = switch (type.bitWidth()) {
            case 8 -> signed ? PrimitiveType.TINYINT : PrimitiveType.UTINYINT;
            case 16 -> signed ? PrimitiveType.SMALLINT : PrimitiveType.USMALLINT;
            case 32 -> signed ? PrimitiveType.INTEGER : PrimitiveType.UINTEGER;
            case 64 -> signed ? PrimitiveType.BIGINT : PrimitiveType.UBIGINT;
            default -> throw undefined("integer width", type.bitWidth());
        };
        return new Encoding.Plain(mapped, TypeWriter.layout(mapped));
    }

    private static Encoding floating(short precision) {
        return switch (precision) {
            case Precision.HALF -> new Encoding.Converted(PrimitiveType.FLOAT, 2, Conversion.HALF_FLOAT);
            case Precision.SINGLE -> new Encoding.Plain(PrimitiveType.FLOAT, Layout.F32);
            case Precision.DOUBLE -> new Encoding.Plain(PrimitiveType.DOUBLE, Layout.F64);
            default -> throw undefined("float precision", precision);
        };
    }

    private static Encoding decimal(Decimal arrow) {
        int bits = arrow.bitWidth();
        if (bits != 32 && bits != 64 && bits != 128 && bits != 256) {
            throw undefined("decimal width", bits);
        }
        if (arrow.precision() < 1) {
            throw undefined("decimal precision", arrow.precision());
        }
        long zeros = Math.max(0, -(long) arrow.scale());
        long digits = Math.max(arrow.precision() + zeros, arrow.scale());
        if (digits > DecimalType.MAX_PRECISION) {
            return opaque("DECIMAL(" + arrow.precision() + "," + arrow.scale() + ")");
        }
        DecimalType type = new DecimalType((int) digits, Math.max(0, arrow.scale()));
        if (bits == 256 || zeros > 0) {
            return new Encoding.Converted(type, bits / 8, Conversion.decimal(bits / 8, (int) zeros, type));
        }
        return new Encoding.Plain(type, bits == 32 ? Layout.I32 : bits == 64 ? Layout.I64 : Layout.I128);
    }

    private static Encoding date(short unit) {
        return switch (unit) {
            case DateUnit.DAY -> new Encoding.Plain(PrimitiveType.DATE, Layout.I32);
            case DateUnit.MILLISECOND -> new Encoding.Converted(PrimitiveType.DATE, 8, Conversion.MILLISECOND_DATE);
            default -> throw undefined("date unit", unit);
        };
    }

    private static Encoding time(Time arrow) {
        TimeType type = new TimeType(resolution(arrow.unit()));
        Layout layout = TypeWriter.layout(type);
        if (arrow.bitWidth() != Byte.SIZE * layout.width()) {
            throw undefined(type + " width", arrow.bitWidth());
        }
        return new Encoding.Plain(type, layout);
    }

    private static Encoding timestamp(Timestamp arrow) {
        String zone = arrow.timezone();
        return new Encoding.Plain(
                new TimestampType(resolution(arrow.unit()), zone == null || zone.isEmpty() ? null : zone), Layout.I64);
    }

    private static Encoding interval(short unit) {
        return switch (unit) {
            case IntervalUnit.YEAR_MONTH -> new Encoding.Converted(INTERVAL, 4, Conversion.MONTH_INTERVAL);
            case IntervalUnit.DAY_TIME -> new Encoding.Converted(INTERVAL, 8, Conversion.DAY_TIME_INTERVAL);
            case IntervalUnit.MONTH_DAY_NANO -> new Encoding.Plain(INTERVAL, Layout.I128);
            default -> throw undefined("interval unit", unit);
        };
    }

    private static Resolution resolution(short unit) {
        return switch (unit) {
            case TimeUnit.SECOND -> Resolution.SECOND;
            case TimeUnit.MILLISECOND -> Resolution.MILLISECOND;
            case TimeUnit.MICROSECOND -> Resolution.MICROSECOND;
            case TimeUnit.NANOSECOND -> Resolution.NANOSECOND;
            default -> throw undefined("time unit", unit);
        };
    }

    private static Encoding opaque(String name) {
        return new Encoding.Opaque(new OpaqueType(name));
    }

    private static GatunException undefined(String what, int value) {
        return Corrupt.data("Arrow defines no " + what + " " + value);
    }
}
