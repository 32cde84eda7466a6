package dev.gatun;

import static dev.gatun.adapt.JavaTypes.duration;
import static dev.gatun.adapt.JavaTypes.ticks;

import dev.gatun.adapt.JavaTypes;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.DecimalType;
import dev.gatun.type.DurationType;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The mapping between Java values and SQL values, both ways. It never rounds. */
final class JavaValues {

    private JavaValues() {}

    static Value toValue(@Nullable Object value) {
        try {
            return value != null && NestedValues.isNested(value) ? NestedValues.toValue(value) : convert(value);
        } catch (ArithmeticException | DateTimeException failure) {
            throw new GatunException(ErrorCode.OVERFLOW, value + " is outside the range of its SQL type", failure);
        }
    }

    /** The class of what {@link #read} gives for a column of {@code type}. */
    static Class<?> classOf(Type type) {
        return switch (type) {
            case PrimitiveType primitive ->
                switch (primitive) {
                    case NULL -> Void.class;
                    case BOOLEAN -> Boolean.class;
                    case TINYINT -> Byte.class;
                    case SMALLINT, UTINYINT -> Short.class;
                    case INTEGER, USMALLINT -> Integer.class;
                    case BIGINT, UINTEGER -> Long.class;
                    case UBIGINT -> BigInteger.class;
                    case FLOAT -> Float.class;
                    case DOUBLE -> Double.class;
                    case DATE -> LocalDate.class;
                    case INTERVAL -> Interval.class;
                    case VARCHAR -> String.class;
                    case BLOB -> byte[].class;
                };
            case DecimalType _ -> BigDecimal.class;
            case TimeType _ -> LocalTime.class;
            case TimestampType timestamp -> timestamp.isInstant() ? Instant.class : LocalDateTime.class;
            case DurationType _ -> Duration.class;
            case ListType _ -> List.class;
            case MapType _, StructType _ -> Map.class;
            case OpaqueType _ -> Object.class;
        };
    }

    /** Reads a row that is not null. */
    static Object read(HeapColumn column, int row) {
        try {
            return switch (column.type()) {
                case PrimitiveType primitive -> readPrimitive(primitive, column, row);
                case DecimalType(int _, int scale) ->
                    column.fitsLong(row)
                            ? BigDecimal.valueOf(column.low(row), scale)
                            : new BigDecimal(Values.toBigInteger(column.high(row), column.low(row)), scale);
                case TimeType(Resolution resolution) ->
                    LocalTime.ofNanoOfDay(duration(column.low(row), resolution).toNanos());
                case TimestampType timestamp -> {
                    Instant instant = Instant.EPOCH.plus(duration(column.low(row), timestamp.resolution()));
                    yield timestamp.isInstant() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
                }
                case DurationType(Resolution resolution) -> duration(column.low(row), resolution);
                case NestedType _ -> NestedValues.read(column, row);
                case OpaqueType opaque -> throw new IllegalStateException("a result holds " + opaque);
            };
        } catch (ArithmeticException | DateTimeException failure) {
            String target = classOf(column.type()).getSimpleName();
            throw new GatunException(
                    ErrorCode.CONVERSION, "a " + column.type() + " is outside the range of " + target, failure);
        }
    }

    private static Object readPrimitive(PrimitiveType type, HeapColumn column, int row) {
        return switch (type) {
            case NULL -> throw new IllegalStateException("a NULL column holds a value");
            case BOOLEAN -> column.low(row) != 0;
            case TINYINT -> (byte) column.low(row);
            case SMALLINT, UTINYINT -> (short) column.low(row);
            case INTEGER, USMALLINT -> (int) column.low(row);
            case BIGINT, UINTEGER -> column.low(row);
            case UBIGINT -> Values.toBigInteger(0, column.low(row));
            case FLOAT -> (float) column.floating(row);
            case DOUBLE -> column.floating(row);
            case DATE -> LocalDate.ofEpochDay(column.low(row));
            case INTERVAL -> new Interval((int) column.low(row), (int) (column.low(row) >> 32), column.high(row));
            case VARCHAR -> column.text(row);
            case BLOB -> column.bytes(row);
        };
    }

    private static Value convert(@Nullable Object value) {
        return switch (value) {
            case null -> new Value.Null(PrimitiveType.NULL);
            case Boolean truth -> truth ? Value.TRUE : Value.FALSE;
            case Byte number -> Value.of(PrimitiveType.TINYINT, number);
            case Short number -> Value.of(PrimitiveType.SMALLINT, number);
            case Integer number -> Value.of(PrimitiveType.INTEGER, number);
            case Long number -> Value.of(PrimitiveType.BIGINT, number);
            case Float number -> new Value.Floating(PrimitiveType.FLOAT, number);
            case Double number -> new Value.Floating(PrimitiveType.DOUBLE, number);
            case BigInteger number ->
                new Value.Integral(
                        DecimalType.WIDEST_INTEGER,
                        decimal(new BigDecimal(number)).bits());
            case BigDecimal number -> decimal(number);
            case Character character -> convert(character.toString());
            case String text -> new Value.Bytes(PrimitiveType.VARCHAR, JavaTypes.utf8(text));
            case byte[] bytes -> new Value.Bytes(PrimitiveType.BLOB, bytes.clone());
            case LocalDate date -> {
                int days = Math.toIntExact(date.toEpochDay());
                yield Value.of(PrimitiveType.DATE, days);
            }
            case LocalTime time -> {
                Resolution resolution = resolutionOf(time.toNanoOfDay());
                yield Value.of(new TimeType(resolution), ticks(0, time.toNanoOfDay(), resolution));
            }
            case LocalDateTime reading -> timestamp(reading.toInstant(ZoneOffset.UTC), null);
            case Instant instant -> timestamp(instant, TimestampType.TIMESTAMPTZ.zone());
            case OffsetDateTime moment -> convert(moment.toInstant());
            case ZonedDateTime moment -> convert(moment.toInstant());
            case Duration duration -> convert(JavaTypes.toInterval(duration));
            case Period period -> convert(JavaTypes.toInterval(period));
            case Interval(int months, int days, long nanos) ->
                new Value.Integral(
                        PrimitiveType.INTERVAL,
                        Values.toBigInteger(nanos, ((long) days << 32) | Integer.toUnsignedLong(months)));
            default ->
                throw new GatunException(
                        ErrorCode.TYPE_MISMATCH, "a " + value.getClass().getTypeName() + " has no SQL type");
        };
    }

    private static Value.Integral decimal(BigDecimal value) {
        BigDecimal number = digits(value) > DecimalType.MAX_PRECISION ? value.stripTrailingZeros() : value;
        if (digits(number) > DecimalType.MAX_PRECISION) {
            throw new ArithmeticException("more than 38 digits");
        }
        int scale = Math.max(number.scale(), 0);
        // With a digit before the point, as the same number has in SQL.
        int precision = Math.clamp(scale + 1, (int) digits(number), DecimalType.MAX_PRECISION);
        return new Value.Integral(
                new DecimalType(precision, scale), number.setScale(scale).unscaledValue());
    }

    private static long digits(BigDecimal number) {
        return number.scale() < 0
                ? (long) number.precision() - number.scale()
                : Math.max(number.precision(), number.scale());
    }

    private static Value timestamp(Instant instant, @Nullable String zone) {
        Resolution resolution = resolutionOf(instant.getNano());
        return Value.of(
                new TimestampType(resolution, zone), ticks(instant.getEpochSecond(), instant.getNano(), resolution));
    }

    private static Resolution resolutionOf(long nanos) {
        return nanos % 1000 == 0 ? Resolution.MICROSECOND : Resolution.NANOSECOND;
    }
}
