package dev.gatun.arrow.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.gatun.column.Layout;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Maps the engine's types to the Arrow types that results have. */
public final class TypeWriter {
    private record Written(byte kind, int offset) {}

    private TypeWriter() {}

    /** How Arrow stores a value of {@code type}; {@link Layout#VIEW} stands for offsets and bytes. */
    public static Layout layout(dev.gatun.type.Type type) {
        return switch (type) {
            case PrimitiveType.TINYINT -> Layout.I8;
            case PrimitiveType.UTINYINT -> Layout.U8;
            case PrimitiveType.SMALLINT -> Layout.I16;
            case PrimitiveType.USMALLINT -> Layout.U16;
            case PrimitiveType.UINTEGER -> Layout.U32;
            case PrimitiveType.UBIGINT -> Layout.U64;
            case DecimalType _ -> Layout.I128;
            case TimeType time when time.resolution().ticksPerSecond() <= 1000 -> Layout.I32;
            default -> Layout.of(type);
        };
    }

    /** Adds {@code schema} to {@code builder}, and returns its offset. */
    public static int write(Schema schema, FlatBufferBuilder builder) {
        int[] fields = schema.fields().stream()
                .mapToInt(field -> write(field, 0, builder))
                .toArray();
        int vector = org.apache.arrow.flatbuf.Schema.createFieldsVector(builder, fields);
        return org.apache.arrow.flatbuf.Schema.createSchema(builder, Endianness.Little, vector, 0, 0);
    }

    /** The arrays directly inside one of {@code type}. */
    public static List<Field> children(dev.gatun.type.Type type) {
        return switch (type) {
            case ListType list -> List.of(new Field("item", list.element()));
            case MapType map -> List.of(new Field("entries", map.element()));
            case StructType struct -> struct.fields();
            default -> List.of();
        };
    }

    /** @param required how many levels, from this field through first children, cannot be null: a map's entries and keys */
    private static int write(Field field, int required, FlatBufferBuilder builder) {
        List<Field> inside = children(field.type());
        int[] written = new int[inside.size()];
        int below = field.type() instanceof MapType ? 2 : required - 1;
        Arrays.setAll(written, index -> write(inside.get(index), index == 0 ? below : 0, builder));
        int name = builder.createString(field.name());
        Written type = write(field.type(), builder);
        int children = org.apache.arrow.flatbuf.Field.createChildrenVector(builder, written);
        return org.apache.arrow.flatbuf.Field.createField(
                builder, name, required <= 0, type.kind(), type.offset(), 0, children, 0);
    }

    private static Written write(dev.gatun.type.Type type, FlatBufferBuilder builder) {
        int bits = Byte.SIZE * layout(type).width();
        return switch (type) {
            case PrimitiveType primitive -> primitive(primitive, bits, builder);
            case DecimalType(int precision, int scale) ->
                new Written(Type.Decimal, Decimal.createDecimal(builder, precision, scale, bits));
            case TimeType(Resolution resolution) ->
                new Written(Type.Time, Time.createTime(builder, unit(resolution), bits));
            case TimestampType timestamp -> {
                int zone = timestamp.zone() == null ? 0 : builder.createString(timestamp.zone());
                short unit = unit(timestamp.resolution());
                yield new Written(Type.Timestamp, Timestamp.createTimestamp(builder, unit, zone));
            }
            case DurationType(Resolution resolution) ->
                new Written(Type.Duration, Duration.createDuration(builder, unit(resolution)));
            case ListType list
            when list.isFixed() ->
                new Written(Type.FixedSizeList, FixedSizeList.createFixedSizeList(builder, list.fixedSize()));
            case ListType _ -> withoutDetails(Type.List, builder);
            case MapType _ -> withoutDetails(Type.Map, builder);
            case StructType _ -> withoutDetails(Type.Struct_, builder);
            case OpaqueType _ -> throw new IllegalArgumentException(type + " cannot be written");
        };
    }

    private static Written primitive(PrimitiveType type, int bits, FlatBufferBuilder builder) {
        return switch (type) {
            case NULL -> withoutDetails(Type.Null, builder);
            case BOOLEAN -> withoutDetails(Type.Bool, builder);
            case VARCHAR -> withoutDetails(Type.Utf8, builder);
            case BLOB -> withoutDetails(Type.Binary, builder);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> new Written(Type.Int, Int.createInt(builder, bits, true));
            case UTINYINT, USMALLINT, UINTEGER, UBIGINT -> new Written(Type.Int, Int.createInt(builder, bits, false));
            case FLOAT, DOUBLE -> {
                short precision = type == PrimitiveType.FLOAT ? Precision.SINGLE : Precision.DOUBLE;
                yield new Written(Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, precision));
            }
            case DATE -> new Written(Type.Date, Date.createDate(builder, DateUnit.DAY));
            case INTERVAL -> new Written(Type.Interval, Interval.createInterval(builder, IntervalUnit.MONTH_DAY_NANO));
        };
    }

    private static Written withoutDetails(byte kind, FlatBufferBuilder builder) {
        builder.startTable(0);
        return new Written(kind, builder.endTable());
    }

    private static short unit(Resolution resolution) {
        return switch (resolution) {
            case SECOND -> TimeUnit.SECOND;
            case MILLISECOND -> TimeUnit.MILLISECOND;
            case MICROSECOND -> TimeUnit.MICROSECOND;
            case NANOSECOND -> TimeUnit.NANOSECOND;
        };
    }
}
