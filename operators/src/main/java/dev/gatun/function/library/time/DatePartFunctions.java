package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.ANY_TIME;
import static dev.gatun.function.Parameter.ANY_TIMESTAMP;
import static dev.gatun.function.Parameter.ANY_TIMESTAMPTZ;
import static dev.gatun.function.Parameter.DATE;
import static dev.gatun.function.Parameter.INTERVAL;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.Repetition;
import dev.gatun.function.TimeCasts;
import dev.gatun.function.nested.Construction;
import dev.gatun.function.time.CalendarParts;
import dev.gatun.function.time.DateParts;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.StructType;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code date_part}, and the functions that are named for a part. */
final class DatePartFunctions {
    private static final String PART_NAMES = "millennium century decade year quarter month week weekofyear day "
            + "dayofmonth hour minute second millisecond microsecond nanosecond dayofweek weekday isodow dayofyear "
            + "isoyear yearweek era epoch julian timezone timezone_hour timezone_minute";

    private DatePartFunctions() {}

    static void define(FunctionRegistry table) {
        for (Parameter type : List.of(DATE, ANY_TIMESTAMP, ANY_TIMESTAMPTZ, ANY_TIME, INTERVAL)) {
            table.define(PART_NAMES, type).bind(call -> extract(call, DatePart.named(call.name())));
            table.define("date_part datepart", VARCHAR, type).bind(DatePartFunctions::extractNamed);
            table.define("date_part datepart", Parameter.LIST, type).bind(DatePartFunctions::extractEach);
        }
        for (Parameter type : List.of(DATE, ANY_TIMESTAMP, ANY_TIMESTAMPTZ)) {
            table.define("last_day", type).bind(DatePartFunctions::lastDay);
            table.define("days_in_month", type).bind(call -> extract(call.with(lastDay(call)), DatePart.DAY));
        }
    }

    /** The unit, or the ISO year, that a part stands for when a value of {@code type} is truncated or measured. */
    static DatePart unitOf(DatePart part, Type type) {
        DatePart unit = switch (part) {
            case DAYOFWEEK, ISODOW, DAYOFYEAR, JULIAN -> DatePart.DAY;
            case YEARWEEK -> DatePart.WEEK;
            case EPOCH -> DatePart.SECOND;
            default -> part;
        };
        require((unit.isUnit() && unit != DatePart.NANOSECOND) || unit == DatePart.ISOYEAR, unit, type);
        require(unit.nanos() > 0 || !(type instanceof TimeType), unit, type);
        return unit;
    }

    private static Expression lastDay(Invocation call) {
        return call.converted(PrimitiveType.DATE).checked(PrimitiveType.DATE, CalendarParts.class, "lastDay");
    }

    private static Expression extractNamed(Invocation call) {
        if (!(call.constant(0, "the part") instanceof Value.Bytes name)) {
            return Constants.nullOf(PrimitiveType.DOUBLE);
        }
        DatePart part = DatePart.named(name.text());
        return extract(call.with(call.argument(1)).named(part.spellings().getFirst()), part);
    }

    /** A struct with a field for each part, or null for a null value. */
    private static Expression extractEach(Invocation call) {
        List<String> names = TimeFunctions.texts(call, 0, "the part");
        if (names.isEmpty()
                || names.stream()
                                .map(name -> name.toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        < names.size()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, call.name() + " takes a list of different parts");
        }
        Invocation value = call.with(Repetition.again(call.argument(1), call.name()));
        List<Field> fields = new ArrayList<>();
        List<Expression> parts = new ArrayList<>();
        for (String name : names) {
            parts.add(extract(value.named(name), DatePart.named(name)));
            fields.add(new Field(name, parts.getLast().type()));
        }
        StructType type = new StructType(fields);
        return new Expression.Case(
                List.of(new Expression.IsNull(value.argument(0))),
                List.of(Constants.nullOf(type)),
                new Expression.ColumnCall(new Construction.MakeStruct(type), parts));
    }

    private static Expression extract(Invocation call, DatePart part) {
        Type type = call.type(0);
        if (type == PrimitiveType.INTERVAL) {
            if (part == DatePart.EPOCH) {
                return call.total(PrimitiveType.DOUBLE, DateParts.class, "epochOfInterval");
            }
            require(part.isUnit() && part != DatePart.WEEK, part, type);
            return call.total(PrimitiveType.BIGINT, DateParts.class, "ofInterval", part);
        }
        boolean ofCalendar = part.nanos() == 0 && !part.isOffset() && part != DatePart.EPOCH;
        require(type instanceof TimeType ? !ofCalendar : !(type == PrimitiveType.DATE && part.isOffset()), part, type);
        if (ofCalendar && part != DatePart.JULIAN) {
            return call.converted(PrimitiveType.DATE)
                    .total(
                            PrimitiveType.BIGINT,
                            CalendarParts.class,
                            part.spellings().getFirst());
        }
        return extractFromTicks(
                type == PrimitiveType.DATE ? call.converted(new TimestampType(Resolution.SECOND, null)) : call, part);
    }

    private static Expression extractFromTicks(Invocation call, DatePart part) {
        Type type = call.type(0);
        long perSecond = TimeCasts.perSecond(type);
        if (part == DatePart.EPOCH) {
            return call.total(PrimitiveType.DOUBLE, DateParts.class, "epoch", perSecond);
        }
        if (part.isOffset()) {
            Zone zone = type instanceof TimestampType it && it.isInstant() ? call.zone() : Zone.of(ZoneOffset.UTC);
            return call.total(PrimitiveType.BIGINT, DateParts.class, "offset", part, zone, perSecond);
        }
        Invocation local =
                type instanceof TimestampType it ? call.converted(new TimestampType(it.resolution(), null)) : call;
        if (part == DatePart.JULIAN) {
            return local.total(PrimitiveType.DOUBLE, DateParts.class, "julian", TimeCasts.perDay(type));
        }
        long tick = TimeCasts.nanosPerTick(type);
        // A time may be 24:00:00.
        long period = type instanceof TimeType && part == DatePart.HOUR ? Long.MAX_VALUE : part.period() / tick;
        return local.total(
                PrimitiveType.BIGINT, DateParts.class, "ofClock", Divisor.of(period), tick, Divisor.of(part.nanos()));
    }

    private static void require(boolean applies, DatePart part, Type type) {
        if (!applies) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the part \"" + part.spellings().getFirst() + "\" does not apply to " + type);
        }
    }
}
