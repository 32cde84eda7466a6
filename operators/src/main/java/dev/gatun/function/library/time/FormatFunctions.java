package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.ANY_TIMESTAMP;
import static dev.gatun.function.Parameter.ANY_TIMESTAMPTZ;
import static dev.gatun.function.Parameter.DATE;
import static dev.gatun.function.Parameter.LIST;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.TimeCasts;
import dev.gatun.function.time.CalendarNames;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Zone;
import dev.gatun.text.DateFormat;
import dev.gatun.text.DateReader;
import dev.gatun.text.DateWriter;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.List;

/** Dates and timestamps to and from text in a given format. */
final class FormatFunctions {
    private FormatFunctions() {}

    static void define(FunctionRegistry table) {
        for (Parameter type : List.of(DATE, ANY_TIMESTAMP, ANY_TIMESTAMPTZ)) {
            table.define("strftime", type, VARCHAR).bind(FormatFunctions::write);
            table.define("strftime", VARCHAR, type).bind(call -> write(call.swapped()));
            table.define("dayname monthname", type).bind(FormatFunctions::name);
        }
        for (Parameter formats : List.of(VARCHAR, LIST)) {
            table.define("strptime try_strptime", VARCHAR, formats).bind(FormatFunctions::read);
        }
    }

    private static Expression name(Invocation call) {
        return call.converted(PrimitiveType.DATE).total(PrimitiveType.VARCHAR, CalendarNames.class, call.name());
    }

    private static Expression write(Invocation call) {
        if (!(call.constant(1, "the format") instanceof Value.Bytes pattern)) {
            return Constants.nullOf(PrimitiveType.VARCHAR);
        }
        DateFormat format = new DateFormat(pattern.text());
        Invocation value = call.with(call.argument(0));
        if (!(call.type(0) instanceof TimestampType type)) {
            return value.total(PrimitiveType.VARCHAR, DateWriter.class, "ofDate", format);
        }
        return value.total(
                PrimitiveType.VARCHAR,
                DateWriter.class,
                "ofTimestamp",
                format,
                type.isInstant(),
                type.isInstant() ? call.zone() : Zone.of(ZoneOffset.UTC),
                Divisor.of(TimeCasts.perSecond(type)),
                TimeCasts.nanosPerTick(type));
    }

    /** The result is an instant if any format has an offset or a zone, and in nanoseconds if any has those. */
    private static Expression read(Invocation call) {
        List<DateFormat> formats = formats(call);
        if (formats.isEmpty()) {
            return Constants.nullOf(TimestampType.TIMESTAMP);
        }
        boolean instant = anyHas(formats, 'z') || anyHas(formats, 'Z');
        Resolution resolution = anyHas(formats, 'n') ? Resolution.NANOSECOND : Resolution.MICROSECOND;
        Type result = new TimestampType(resolution, instant ? TimestampType.TIMESTAMPTZ.zone() : null);
        boolean orNull = call.name().equals("try_strptime");
        Zone zone = instant ? call.zone() : Zone.of(ZoneOffset.UTC);
        DateReader.Reading reading = new DateReader.Reading(formats, zone, resolution, orNull);
        Invocation text = call.with(call.argument(0));
        return orNull
                ? text.total(result, DateReader.class, "toTimestamp", reading)
                : text.canFail(result, DateReader.class, "toTimestamp", reading);
    }

    private static List<DateFormat> formats(Invocation call) {
        return TimeFunctions.texts(call, 1, "the format").stream()
                .map(DateFormat::new)
                .toList();
    }

    private static boolean anyHas(List<DateFormat> formats, char code) {
        return formats.stream().anyMatch(format -> format.has(code));
    }
}
