package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.DATE;
import static dev.gatun.function.Parameter.TIME;
import static dev.gatun.function.Parameter.TIMESTAMP;
import static dev.gatun.function.Parameter.TIMESTAMPTZ;
import static dev.gatun.function.Parameter.VARCHAR;
import static dev.gatun.type.PrimitiveType.BIGINT;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.time.Differences;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Ticks;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Value;
import java.util.List;

/** {@code date_diff}, {@code date_sub} and {@code age}. */
final class DifferenceFunctions {
    private DifferenceFunctions() {}

    static void define(FunctionRegistry table) {
        for (Parameter type : List.of(DATE, TIME, TIMESTAMP, TIMESTAMPTZ)) {
            table.define("date_diff datediff date_sub datesub", VARCHAR, type, type)
                    .bind(DifferenceFunctions::count);
        }
        for (Parameter type : List.of(TIMESTAMP, TIMESTAMPTZ)) {
            table.define("age", type, type).bind(DifferenceFunctions::age);
            table.define("age", type).bind(call -> age(call.with(TimeFunctions.now(call, DATE), call.argument(0))));
        }
    }

    private static Expression age(Invocation call) {
        return call.converted(TimestampType.TIMESTAMP).total(PrimitiveType.INTERVAL, Differences.class, "age");
    }

    private static Expression count(Invocation call) {
        if (!(call.constant(0, "the part") instanceof Value.Bytes name)) {
            return Constants.nullOf(BIGINT);
        }
        DatePart unit = DatePartFunctions.unitOf(DatePart.named(name.text()), call.type(1));
        Invocation pair = call.with(call.argument(1), call.argument(2));
        return call.name().endsWith("diff")
                ? boundaries(pair, unit)
                : wholeUnits(pair, unit == DatePart.ISOYEAR ? DatePart.YEAR : unit);
    }

    private static Expression boundaries(Invocation pair, DatePart unit) {
        if (unit.nanos() > 0) {
            Invocation ticks = inTicks(pair);
            if (!TimeFunctions.isInZone(pair, pair.type(0)) || unit.compareTo(DatePart.SECOND) >= 0) {
                return ticks.checked(BIGINT, Differences.class, "spansCrossed", span(unit));
            }
            Expression start = TruncationFunctions.truncate(pair.with(pair.argument(0)), unit);
            Expression end = TruncationFunctions.truncate(pair.with(pair.argument(1)), unit);
            return wholeUnits(pair.with(start, end), unit);
        }
        Invocation dates = pair.converted(PrimitiveType.DATE);
        return switch (unit) {
            case ISOYEAR -> dates.total(BIGINT, Differences.class, "isoYearsCrossed");
            case DAY, WEEK -> dates.total(BIGINT, Differences.class, "wholeDays", Divisor.of(unit.days()));
            case MONTH, QUARTER -> dates.total(BIGINT, Differences.class, "monthsCrossed", Divisor.of(unit.months()));
            default -> dates.total(BIGINT, Differences.class, "yearsCrossed", Divisor.of(unit.months() / 12));
        };
    }

    private static Expression wholeUnits(Invocation pair, DatePart unit) {
        if (unit.nanos() == 0 && pair.type(0) instanceof TimestampType it && it.isInstant()) {
            return pair.total(BIGINT, Differences.class, "wholeInZone", unit, pair.zone());
        }
        return unit.months() > 0
                ? inTicks(pair).total(BIGINT, Differences.class, "wholeMonths", Divisor.of(unit.months()))
                : inTicks(pair).checked(BIGINT, Differences.class, "wholeSpans", span(unit));
    }

    private static Invocation inTicks(Invocation pair) {
        return pair.type(0) == PrimitiveType.DATE ? pair.converted(TimestampType.TIMESTAMP) : pair;
    }

    private static Divisor span(DatePart unit) {
        return Divisor.of(unit.days() * Ticks.MICROS_PER_DAY + unit.nanos() / Ticks.NANOS_PER_MICRO);
    }
}
