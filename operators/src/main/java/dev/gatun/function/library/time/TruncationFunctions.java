package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.ANY_TIMESTAMP;
import static dev.gatun.function.Parameter.ANY_TIMESTAMPTZ;
import static dev.gatun.function.Parameter.DATE;
import static dev.gatun.function.Parameter.INTERVAL;
import static dev.gatun.function.Parameter.TIME;
import static dev.gatun.function.Parameter.TIMESTAMPTZ;
import static dev.gatun.function.Parameter.VARCHAR;
import static dev.gatun.scalar.Ticks.MICROS_PER_DAY;
import static dev.gatun.type.TimestampType.TIMESTAMP;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.CastChain;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Operation;
import dev.gatun.function.Overload;
import dev.gatun.function.Parameter;
import dev.gatun.function.Repetition;
import dev.gatun.function.TimeCasts;
import dev.gatun.function.time.Timestamps;
import dev.gatun.function.time.Truncation;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** {@code date_trunc} and {@code time_bucket}. */
final class TruncationFunctions {
    /** Where buckets of days or less start, as in TimescaleDB. Weeks do too. */
    private static final long A_MONDAY = Days.of(2000, 1, 3) * MICROS_PER_DAY;

    private static final long JANUARY_OF_2000 = 2000 * 12;

    /** One of the two is zero. */
    private record Width(int months, long micros) {}

    private TruncationFunctions() {}

    static void define(FunctionRegistry table) {
        for (Parameter type : List.of(DATE, ANY_TIMESTAMP, ANY_TIMESTAMPTZ, INTERVAL)) {
            table.define("date_trunc datetrunc", VARCHAR, type).bind(TruncationFunctions::truncateNamed);
        }
        Overload.Binder bucket = TruncationFunctions::bucket;
        for (Parameter type : List.of(DATE, TIME, Parameter.TIMESTAMP, TIMESTAMPTZ)) {
            table.define("time_bucket", INTERVAL, type).bind(bucket);
            table.define("time_bucket", INTERVAL, type, INTERVAL).bind(bucket);
            table.define("time_bucket date_bin", INTERVAL, type, type).bind(bucket);
        }
        table.define("time_bucket", INTERVAL, TIMESTAMPTZ, VARCHAR).bind(bucket);
    }

    /** Truncates the one argument, a timestamp in microseconds. */
    static Expression truncate(Invocation value, DatePart unit) {
        Type type = value.type(0);
        long micros = unit.days() * MICROS_PER_DAY + unit.nanos() / Ticks.NANOS_PER_MICRO;
        Divisor width = Divisor.of(Math.max(unit.months() + micros, 1));
        if (TimeFunctions.isInZone(value, type)) {
            return value.checked(type, Truncation.class, "inZone", unit, width, value.zone());
        }
        if (unit == DatePart.ISOYEAR) {
            return value.checked(type, Truncation.class, "toIsoYear");
        }
        return unit.months() > 0
                ? value.checked(type, Truncation.class, "toMonths", width, 0L)
                : value.checked(type, Truncation.class, "toSpan", width, width.floorMod(A_MONDAY));
    }

    private static Expression truncateNamed(Invocation call) {
        Invocation value = call.with(
                switch (call.type(1)) {
                    case PrimitiveType.DATE -> call.casts().cast(call.argument(1), TIMESTAMP);
                    case TimestampType _ -> TimeCasts.inMicroseconds(call.argument(1));
                    default -> call.argument(1);
                });
        Type type = value.type(0);
        if (!(call.constant(0, "the part") instanceof Value.Bytes name)) {
            return Constants.nullOf(type);
        }
        DatePart unit = DatePartFunctions.unitOf(DatePart.named(name.text()), type);
        return type == PrimitiveType.INTERVAL
                ? value.total(type, Truncation.class, "ofInterval", unit == DatePart.ISOYEAR ? DatePart.YEAR : unit)
                : truncate(value, unit);
    }

    private static Expression bucket(Invocation call) {
        Type type = call.type(1);
        if (!(call.constant(0, "the width") instanceof Value.Integral interval)) {
            return Constants.nullOf(type);
        }
        Width width = width(interval);
        Type third = call.arguments().size() == 3 ? call.type(2) : null;
        if (third == PrimitiveType.VARCHAR) {
            return bucketInZone(call, width, IntervalWords.days(interval.bits().longValue()) != 0);
        }
        Expression value = reading(call, 1);
        Expression start;
        if (third == PrimitiveType.INTERVAL) {
            Expression offset = call.argument(2);
            Expression moved = call.with(value, offset).checked(TIMESTAMP, Timestamps.class, "add", -1);
            start = call.with(startOf(call.with(moved), width, A_MONDAY), Repetition.again(offset, call.name()))
                    .checked(TIMESTAMP, Timestamps.class, "add", 1);
        } else if (third != null) {
            Operation operation = call.with(value).operation(TIMESTAMP);
            String method = width.months > 0 ? "toMonthsFrom" : "toSpanFrom";
            start = call.with(value, reading(call, 2))
                    .canFail(TIMESTAMP, Truncation.class, method, operation, Divisor.of(width.months + width.micros));
        } else {
            start = startOf(call.with(value), width, A_MONDAY);
        }
        return type instanceof TimestampType
                ? CastChain.retype(start, type)
                : call.casts().cast(start, type);
    }

    /** Days and months follow the zone's wall clock. Shorter widths are elapsed time from its midnight. */
    private static Expression bucketInZone(Invocation call, Width width, boolean hasDays) {
        Type type = call.type(1);
        if (!(call.constant(2, "the zone") instanceof Value.Bytes name)) {
            return Constants.nullOf(type);
        }
        Zone zone = TimeFunctions.zoneNamed(name);
        if (width.months == 0 && !hasDays) {
            return startOf(
                    call.with(call.argument(1)), width, Ticks.toInstant(zone, Ticks.MICROS_PER_SECOND, A_MONDAY));
        }
        if (width.micros % MICROS_PER_DAY != 0) {
            throw invalidWidth("cannot have both days and time if there is a zone");
        }
        CastChain chain = new CastChain(type, false);
        Expression local = startOf(call.with(TimeCasts.shift(call.argument(1), null, chain, zone)), width, A_MONDAY);
        return TimeCasts.shift(local, ((TimestampType) type).zone(), chain, zone);
    }

    private static Expression startOf(Invocation value, Width width, long origin) {
        Divisor divisor = Divisor.of(width.months + width.micros);
        return width.months > 0
                ? value.checked(value.type(0), Truncation.class, "toMonths", divisor, JANUARY_OF_2000)
                : value.checked(value.type(0), Truncation.class, "toSpan", divisor, divisor.floorMod(origin));
    }

    /** An instant is read in UTC, and a time on 1970-01-01. */
    private static Expression reading(Invocation call, int index) {
        return call.type(index) == PrimitiveType.DATE
                ? call.casts().cast(call.argument(index), TIMESTAMP)
                : CastChain.retype(call.argument(index), TIMESTAMP);
    }

    private static Width width(Value.Integral interval) {
        long calendar = interval.bits().longValue();
        long time = interval.bits().shiftRight(Long.SIZE).longValue() / Ticks.NANOS_PER_MICRO;
        int months = IntervalWords.months(calendar);
        if (months != 0 && (IntervalWords.days(calendar) != 0 || time != 0)) {
            throw invalidWidth("cannot have both months and days or time");
        }
        long micros = Ticks.combine(IntervalWords.days(calendar), MICROS_PER_DAY, time);
        if (months + micros <= 0) {
            throw invalidWidth("must be from a microsecond to 292,000 years");
        }
        return new Width(months, micros);
    }

    private static GatunException invalidWidth(String problem) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, "the width in time_bucket " + problem);
    }
}
