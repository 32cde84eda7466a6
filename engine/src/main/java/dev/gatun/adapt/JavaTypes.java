package dev.gatun.adapt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatun.Interval;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.Parameter;
import dev.gatun.host.Codec;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The classes that Java code may take and give in bulk, and their SQL types. No conversion rounds. */
public final class JavaTypes {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private record Kind(Parameter family, Function<Type, Codec> codec) {
        boolean covers(Type type) {
            return family.typeFor(type).equals(type);
        }
    }

    /** A type's usual class comes before its others. */
    private static final Map<Class<?>, Kind> KINDS = new LinkedHashMap<>();

    static {
        add(Boolean.class, Parameter.BOOLEAN, Codec::ofBooleans);
        add(Byte.class, Parameter.TINYINT, type -> Codec.ofIntegers(Byte.class, type, n -> (byte) n, n -> n));
        add(Short.class, Parameter.SMALLINT, type -> Codec.ofIntegers(Short.class, type, n -> (short) n, n -> n));
        add(Integer.class, Parameter.INTEGER, type -> Codec.ofIntegers(Integer.class, type, n -> (int) n, n -> n));
        add(Long.class, Parameter.BIGINT, type -> Codec.ofIntegers(Long.class, type, n -> n, n -> n));
        add(Float.class, Parameter.FLOAT, Codec::ofFloating);
        add(Double.class, Parameter.DOUBLE, Codec::ofFloating);
        add(byte[].class, Parameter.BLOB, Codec::ofBytes);
        add(
                String.class,
                Parameter.VARCHAR,
                type -> Codec.ofBytes(type)
                        .map(byte[].class, String.class, bytes -> new String(bytes, UTF_8), JavaTypes::utf8));
        add(BigDecimal.class, Parameter.DECIMAL, type -> decimals((DecimalType) type));
        add(
                LocalDate.class,
                Parameter.DATE,
                type -> Codec.ofIntegers(
                        LocalDate.class, type, LocalDate::ofEpochDay, date -> Math.toIntExact(date.toEpochDay())));
        add(LocalTime.class, Parameter.ANY_TIME, type -> times((TimeType) type));
        add(Instant.class, Parameter.ANY_TIMESTAMPTZ, JavaTypes::instants);
        add(
                LocalDateTime.class,
                Parameter.ANY_TIMESTAMP,
                type -> instants(type)
                        .map(
                                Instant.class,
                                LocalDateTime.class,
                                instant -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC),
                                reading -> reading.toInstant(ZoneOffset.UTC)));
        add(
                Interval.class,
                Parameter.INTERVAL,
                type -> Codec.ofWide(
                        Interval.class,
                        type,
                        (nanos, calendar) ->
                                new Interval(IntervalWords.months(calendar), IntervalWords.days(calendar), nanos),
                        (span, out) -> out.int128(span.nanos(), IntervalWords.calendar(span.months(), span.days()))));
        add(
                BigInteger.class,
                Parameter.HUGEINT,
                type -> decimals((DecimalType) type)
                        .map(BigDecimal.class, BigInteger.class, BigDecimal::toBigInteger, BigDecimal::new));
        derive(String.class, UUID.class, UUID::fromString, UUID::toString);
        derive(
                Instant.class,
                OffsetDateTime.class,
                instant -> instant.atOffset(ZoneOffset.UTC),
                OffsetDateTime::toInstant);
        derive(Instant.class, ZonedDateTime.class, instant -> instant.atZone(ZoneOffset.UTC), ZonedDateTime::toInstant);
        derive(Interval.class, Duration.class, JavaTypes::toDuration, JavaTypes::toInterval);
        derive(Interval.class, Period.class, JavaTypes::toPeriod, JavaTypes::toInterval);
    }

    private JavaTypes() {}

    /** What a parameter of this class takes. */
    static Parameter family(Class<?> javaClass) {
        return kind(javaClass).family;
    }

    static Codec codec(Class<?> javaClass, Type type) {
        Kind kind = kind(javaClass);
        if (!kind.covers(type)) {
            throw new GatunException(ErrorCode.TYPE_MISMATCH, "a " + javaClass.getSimpleName() + " is no " + type);
        }
        return kind.codec.apply(type);
    }

    /** In the type's usual class. */
    static Codec codec(Type type) {
        return KINDS.values().stream()
                .filter(kind -> kind.covers(type))
                .findFirst()
                .orElseThrow(() -> new GatunException(ErrorCode.UNSUPPORTED, "Java code cannot give a " + type))
                .codec
                .apply(type);
    }

    /** For results, whose type may have been {@code declared}. */
    static Codec results(Class<?> javaClass, @Nullable Type declared) {
        if (declared == null && javaClass == BigDecimal.class) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "a BigDecimal result needs its type stated, such as new DecimalType(18, 2)");
        }
        return codec(javaClass, declared != null ? declared : family(javaClass).type());
    }

    /** Fails with an {@link ArithmeticException} unless the ticks are whole and fit. */
    public static long ticks(long seconds, long nanos, Resolution resolution) {
        long perSecond = resolution.ticksPerSecond();
        long nanosPerTick = NANOS_PER_SECOND / perSecond;
        require(nanos % nanosPerTick == 0);
        // Borrowing a second keeps the product in range for the earliest instants.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, perSecond), nanos / nanosPerTick - borrowed * perSecond);
    }

    public static Duration duration(long ticks, Resolution resolution) {
        long perSecond = resolution.ticksPerSecond();
        return Duration.ofSeconds(ticks / perSecond, ticks % perSecond * (NANOS_PER_SECOND / perSecond));
    }

    /** A day counts as 24 hours, as it does in the difference of two timestamps. */
    public static Duration toDuration(Interval interval) {
        require(interval.months() == 0);
        return Duration.ofDays(interval.days()).plusNanos(interval.nanos());
    }

    public static Period toPeriod(Interval interval) {
        require(interval.nanos() == 0);
        return Period.of(0, interval.months(), interval.days()).normalized();
    }

    public static Interval toInterval(Duration duration) {
        return new Interval(0, 0, duration.toNanos());
    }

    public static Interval toInterval(Period period) {
        return new Interval(Math.toIntExact(period.toTotalMonths()), (int) period.get(ChronoUnit.DAYS), 0);
    }

    public static byte[] utf8(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at)) && !Character.isSupplementaryCodePoint(text.codePointAt(at++))) {
                throw new GatunException(
                        ErrorCode.CONVERSION, "a string holds half a surrogate pair, which UTF-8 cannot");
            }
        }
        return text.getBytes(UTF_8);
    }

    public static void require(boolean exact) {
        if (!exact) {
            throw new ArithmeticException("it does not fit exactly");
        }
    }

    private static Kind kind(Class<?> javaClass) {
        Kind kind = javaClass.isEnum()
                ? new Kind(Parameter.VARCHAR, type -> names(javaClass, type))
                : KINDS.get(MethodType.methodType(javaClass).wrap().returnType());
        if (kind == null) {
            String advice = javaClass == Object.class ? ". State a lambda's types, as in (String s) -> s.trim()" : "";
            throw new GatunException(
                    ErrorCode.UNSUPPORTED, "Java code cannot take or give a " + javaClass.getTypeName() + advice);
        }
        return kind;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Codec names(Class<?> anEnum, Type type) {
        return codec(String.class, type)
                .map(String.class, (Class<Enum>) anEnum, name -> Enum.valueOf((Class) anEnum, name), Enum::name);
    }

    private static Codec decimals(DecimalType type) {
        int scale = type.scale();
        if (type.lane() != Lane.INT128) {
            return Codec.ofIntegers(
                    BigDecimal.class,
                    type,
                    unscaled -> BigDecimal.valueOf(unscaled, scale),
                    number -> scaled(number, type).scaleByPowerOfTen(scale).longValueExact());
        }
        return Codec.ofWide(
                BigDecimal.class,
                type,
                (high, low) -> Int128.fitsLong(high, low)
                        ? BigDecimal.valueOf(low, scale)
                        : new BigDecimal(Values.toBigInteger(high, low), scale),
                (number, out) -> {
                    BigInteger unscaled = scaled(number, type).unscaledValue();
                    out.int128(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
                });
    }

    private static BigDecimal scaled(BigDecimal number, DecimalType type) {
        // Checked first, since rescaling takes time in proportion to the exponent.
        long wholeDigits = (long) number.precision() - number.scale();
        require(number.signum() == 0
                || (wholeDigits <= type.precision() - type.scale() && wholeDigits > -type.scale()));
        return number.setScale(type.scale(), RoundingMode.UNNECESSARY);
    }

    private static Codec times(TimeType type) {
        return Codec.ofIntegers(
                LocalTime.class,
                type,
                ticks ->
                        LocalTime.ofNanoOfDay(duration(ticks, type.resolution()).toNanos()),
                time -> ticks(0, time.toNanoOfDay(), type.resolution()));
    }

    private static Codec instants(Type type) {
        Resolution resolution = ((TimestampType) type).resolution();
        return Codec.ofIntegers(
                Instant.class,
                type,
                ticks -> Instant.EPOCH.plus(duration(ticks, resolution)),
                instant -> ticks(instant.getEpochSecond(), instant.getNano(), resolution));
    }

    private static void add(Class<?> javaClass, Parameter family, Function<Type, Codec> codec) {
        KINDS.put(javaClass, new Kind(family, codec));
    }

    private static <S, T> void derive(Class<S> base, Class<T> javaClass, Function<S, T> read, Function<T, S> write) {
        add(javaClass, family(base), type -> codec(base, type).map(base, javaClass, read, write));
    }
}
