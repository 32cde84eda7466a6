package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.ANY_TIME;
import static dev.gatun.function.Parameter.ANY_TIMESTAMP;
import static dev.gatun.function.Parameter.ANY_TIMESTAMPTZ;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.DATE;
import static dev.gatun.function.Parameter.DOUBLE;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.INTERVAL;
import static dev.gatun.function.Parameter.TIME;
import static dev.gatun.function.Parameter.TIMESTAMP;
import static dev.gatun.function.Parameter.TIMESTAMPTZ;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.expression.Expression;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.TimeCasts;
import dev.gatun.function.time.Making;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Ticks;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.util.List;

/** Dates, times and timestamps from their fields, and to and from counts since 1970. */
final class MakingFunctions {
    private static final int FIELDS = 6;

    private MakingFunctions() {}

    static void define(FunctionRegistry table) {
        table.define("make_date", BIGINT, BIGINT, BIGINT).as(Behavior.CAN_FAIL, DATE, Making.class, "date");
        table.define("make_date", INTEGER).checked(DATE, Making.class, "fromDays");
        table.define("make_time", BIGINT, BIGINT, DOUBLE).as(Behavior.CAN_FAIL, TIME, Making.class, "time");
        table.define("make_timestamp", BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE)
                .as(Behavior.CAN_FAIL, TIMESTAMP, Making.class, "timestamp");
        table.define("make_timestamptz", BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE)
                .bind(MakingFunctions::instant);
        table.define("make_timestamptz", BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE, VARCHAR)
                .bind(MakingFunctions::instant);
        table.define("make_timestamp", BIGINT).checked(TIMESTAMP, Making.class, "fromCount", 1L);
        table.define("make_timestamptz", BIGINT).checked(TIMESTAMPTZ, Making.class, "fromCount", 1L);
        table.define("make_timestamp_ms epoch_ms", BIGINT).checked(TIMESTAMP, Making.class, "fromCount", 1000L);
        table.define("make_timestamp_ns", BIGINT)
                .bind(call ->
                        call.checked(new TimestampType(Resolution.NANOSECOND, null), Making.class, "fromCount", 1L));
        table.define("to_timestamp", DOUBLE).checked(TIMESTAMPTZ, Making.class, "fromSeconds");
        for (Parameter type : List.of(DATE, ANY_TIMESTAMP, ANY_TIMESTAMPTZ, ANY_TIME, INTERVAL)) {
            table.define("epoch_ms epoch_us epoch_ns", type).bind(MakingFunctions::count);
        }
    }

    private static Expression instant(Invocation call) {
        Expression local = call.with(call.arguments().subList(0, FIELDS).toArray(Expression[]::new))
                .canFail(TimestampType.TIMESTAMP, Making.class, "carriedTimestamp");
        return call.arguments().size() == FIELDS
                ? call.casts().cast(local, TimestampType.TIMESTAMPTZ)
                : TimeFunctions.atZone(call.with(call.argument(FIELDS), local));
    }

    private static Expression count(Invocation call) {
        Resolution unit = switch (call.name()) {
            case "epoch_ms" -> Resolution.MILLISECOND;
            case "epoch_us" -> Resolution.MICROSECOND;
            default -> Resolution.NANOSECOND;
        };
        Divisor nanos = Divisor.of(Ticks.NANOS_PER_SECOND / unit.ticksPerSecond());
        Type result = PrimitiveType.BIGINT;
        return switch (call.type(0)) {
            case PrimitiveType.INTERVAL -> call.checked(result, Making.class, "countOfInterval", nanos);
            case TimeType it -> call.total(result, Making.class, "countOfTime", nanos, TimeCasts.nanosPerTick(it));
            case Type other ->
                call.converted(new TimestampType(unit, other instanceof TimestampType it ? it.zone() : null))
                        .total(result, Making.class, "count");
        };
    }
}
