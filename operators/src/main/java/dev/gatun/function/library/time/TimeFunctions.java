package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.ANY_TIMESTAMP;
import static dev.gatun.function.Parameter.ANY_TIMESTAMPTZ;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.BOOLEAN;
import static dev.gatun.function.Parameter.DATE;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.INTERVAL;
import static dev.gatun.function.Parameter.TIME;
import static dev.gatun.function.Parameter.TIMESTAMP;
import static dev.gatun.function.Parameter.TIMESTAMPTZ;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.CastChain;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Overload;
import dev.gatun.function.Parameter;
import dev.gatun.function.TimeCasts;
import dev.gatun.function.nested.Access;
import dev.gatun.function.time.Timestamps;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.text.CastStep;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Arithmetic on dates, times and timestamps, time zones, and the current time. */
final class TimeFunctions {
    private TimeFunctions() {}

    static void define(FunctionRegistry table) {
        defineStep(table, DATE, INTEGER, TimeFunctions::addDays);
        for (Parameter type : List.of(DATE, TIME, TIMESTAMP, TIMESTAMPTZ)) {
            defineStep(table, type, INTERVAL, TimeFunctions::addInterval);
        }
        table.define("+", DATE, TIME).bind(TimeFunctions::atTime);
        table.define("+", TIME, DATE).bind(call -> atTime(call.swapped()));
        table.define("-", DATE, DATE).checked(BIGINT, Timestamps.class, "daysBetween");
        table.define("-", TIMESTAMP, TIMESTAMP).checked(INTERVAL, Timestamps.class, "between");
        table.define("-", TIMESTAMPTZ, TIMESTAMPTZ).bind(TimeFunctions::betweenInstants);

        table.define("isinf", DATE).total(BOOLEAN, Ticks.class, "isInfiniteDate");
        table.define("isfinite", DATE).total(BOOLEAN, Ticks.class, "isFiniteDate");
        for (Parameter type : List.of(ANY_TIMESTAMP, ANY_TIMESTAMPTZ)) {
            table.define("isinf", type).total(BOOLEAN, Ticks.class, "isInfinite");
            table.define("isfinite", type).total(BOOLEAN, Ticks.class, "isFinite");
            table.define("timezone", VARCHAR, type).bind(TimeFunctions::atZone);
        }

        table.define("now current_timestamp get_current_timestamp transaction_timestamp statement_timestamp")
                .bind(call -> now(call, TIMESTAMPTZ));
        table.define("ago", INTERVAL)
                .bind(call -> addInterval(
                        call.with(now(call, TIMESTAMPTZ), call.argument(0)).named("-")));
        table.define("current_date today").bind(call -> now(call, DATE));
        table.define("localtimestamp current_localtimestamp").bind(call -> now(call, TIMESTAMP));
        table.define("localtime current_localtime").bind(call -> now(call, TIME));
    }

    /** 1 for {@code +} and -1 for {@code -}. */
    static int sign(Invocation call) {
        return call.name().equals("-") ? -1 : 1;
    }

    /** Whether values of the type are instants whose wall clock is not UTC's. */
    static boolean isInZone(Invocation call, Type type) {
        return type instanceof TimestampType it
                && it.isInstant()
                && !call.zone().isUtc();
    }

    static Zone zoneNamed(Value.Bytes name) {
        Zone zone = Zone.named(name.text());
        if (zone == null) {
            throw Zone.unknown(name.text());
        }
        return zone;
    }

    /** A constant argument that is a text or a list of them, without the nulls. */
    static List<String> texts(Invocation call, int index, String role) {
        Value given = call.constant(index, role);
        if (!(given.type() instanceof ListType type) || given instanceof Value.Null) {
            return given instanceof Value.Bytes text ? List.of(text.text()) : List.of();
        }
        Expression list = new Expression.Literal(given);
        Value length = Constants.value(new Expression.ColumnCall(new Access.Length("len"), List.of(list)));
        long count = ((Value.Integral) length).bits().longValue();
        if (count == 0 || type.element() != PrimitiveType.VARCHAR) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    role + " in " + call.name() + " must be a text, or a list of one or more");
        }
        List<String> texts = new ArrayList<>();
        for (long place = 1; place <= count; place++) {
            Expression element = new Expression.ColumnCall(
                    new Access.ElementAt("[]", PrimitiveType.VARCHAR),
                    List.of(list, Constants.of(PrimitiveType.BIGINT, place)));
            if (Constants.value(element) instanceof Value.Bytes text) {
                texts.add(text.text());
            }
        }
        return texts;
    }

    private static void defineStep(FunctionRegistry table, Parameter point, Parameter step, Overload.Binder binder) {
        table.define("+ - date_add", point, step).bind(binder);
        table.define("+", step, point).bind(call -> binder.bind(call.swapped()));
    }

    private static Expression addDays(Invocation call) {
        return call.checked(PrimitiveType.DATE, Timestamps.class, "addDays", sign(call));
    }

    private static Expression atTime(Invocation call) {
        return call.checked(TimestampType.TIMESTAMP, Timestamps.class, "atTime");
    }

    private static Expression addInterval(Invocation call) {
        return switch (call.type(0)) {
            case TimeType time -> call.total(time, Timestamps.class, "addToTime", sign(call));
            case TimestampType it
            when it.isInstant() -> call.checked(it, Timestamps.class, "addInZone", sign(call), call.zone());
            default ->
                call.with(call.casts().cast(call.argument(0), TimestampType.TIMESTAMP), call.argument(1))
                        .checked(TimestampType.TIMESTAMP, Timestamps.class, "add", sign(call));
        };
    }

    private static Expression betweenInstants(Invocation call) {
        return call.zone().isUtc()
                ? call.checked(PrimitiveType.INTERVAL, Timestamps.class, "between")
                : call.checked(PrimitiveType.INTERVAL, Timestamps.class, "betweenInZone", call.zone());
    }

    static Expression atZone(Invocation call) {
        Expression timestamp = call.argument(1);
        if (TimeCasts.perSecond(timestamp.type()) < Ticks.MICROS_PER_SECOND) {
            timestamp = TimeCasts.inMicroseconds(timestamp);
        }
        TimestampType source = (TimestampType) timestamp.type();
        TimestampType result =
                new TimestampType(source.resolution(), source.isInstant() ? null : TimestampType.TIMESTAMPTZ.zone());
        if (Constants.tryValue(call.argument(0)) instanceof Value.Bytes name) {
            return TimeCasts.shift(timestamp, result.zone(), new CastChain(result, false), zoneNamed(name));
        }
        CastStep step = new CastStep(source, result, false);
        return call.with(call.argument(0), timestamp)
                .canFail(
                        result,
                        Timestamps.class,
                        "atZone",
                        step,
                        source.isInstant(),
                        Divisor.of(TimeCasts.perSecond(source)));
    }

    static Expression now(Invocation call, Parameter result) {
        Instant now = call.clock().instant();
        long micros =
                Ticks.combine(now.getEpochSecond(), Ticks.MICROS_PER_SECOND, now.getNano() / Ticks.NANOS_PER_MICRO);
        return call.casts().cast(Constants.of(TimestampType.TIMESTAMPTZ, micros), result.type());
    }
}
