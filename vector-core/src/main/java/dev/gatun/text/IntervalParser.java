package dev.gatun.text;

import static dev.gatun.scalar.Ticks.NANOS_PER_DAY;
import static dev.gatun.scalar.Ticks.NANOS_PER_MICRO;
import static dev.gatun.scalar.Ticks.NANOS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.type.DecimalType;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads intervals such as {@code 1 year 2.5 days 03:04:05 ago}, to the microsecond. A lone number is seconds. */
public final class IntervalParser {
    private record Spelling(String word, DatePart unit) {}

    private static final Spelling[] SPELLINGS = Stream.of(DatePart.values())
            .filter(unit -> unit.isUnit() && unit != DatePart.NANOSECOND)
            .flatMap(unit -> unit.spellings().stream().map(word -> new Spelling(word, unit)))
            .toArray(Spelling[]::new);

    private IntervalParser() {}

    public static void toInterval(CastStep step, long text, int length, Output out) {
        if (!read(Scanner.trimmed(text, length, out), out)) {
            step.rejectText(text, length, out);
        }
    }

    private static boolean read(Scanner in, Output out) {
        long months = 0;
        long days = 0;
        long nanos = 0;
        in.take('@');
        in.skipSpaces();
        boolean first = true;
        do {
            int sign = in.sign();
            long count = in.number(1, DecimalType.MAX_LONG_PRECISION);
            long rest;
            DatePart unit;
            if (in.peek(0) == ':') {
                unit = DatePart.HOUR;
                rest = TimeParser.afterHours(in);
            } else {
                long billionths = in.take('.') ? in.billionths() : 0;
                in.skipSpaces();
                unit = first && in.atEnd() ? DatePart.SECOND : unit(in);
                if (unit == null) {
                    return false;
                }
                // A fraction of a year is rounded to months. That of a smaller unit goes on down.
                long monthBillionths = billionths * unit.months();
                boolean rounds = unit.months() >= DatePart.YEAR.months();
                months += sign * ((monthBillionths + (rounds ? NANOS_PER_SECOND / 2 : 0)) / NANOS_PER_SECOND);
                long dayBillionths = billionths * unit.days()
                        + (rounds ? 0 : monthBillionths % NANOS_PER_SECOND * IntervalWords.DAYS_PER_MONTH);
                days += sign * (dayBillionths / NANOS_PER_SECOND);
                rest = dayBillionths % NANOS_PER_SECOND * (NANOS_PER_DAY / NANOS_PER_SECOND)
                        + billionths * (unit.nanos() / NANOS_PER_MICRO) / (NANOS_PER_SECOND / NANOS_PER_MICRO);
            }
            months = Ticks.combine(sign * count, unit.months(), months);
            days = Ticks.combine(sign * count, unit.days(), days);
            long time = Ticks.combine(count, unit.nanos(), rest - rest % NANOS_PER_MICRO);
            nanos = time == NONE ? NONE : Ticks.combine(time, sign, nanos);
            if (count < 0 || rest < 0 || !IntervalWords.put(months, days, nanos, out)) {
                return false;
            }
            in.skipSpaces();
            first = false;
            if (in.takeLast("ago")) {
                return IntervalWords.put(-months, -days, -nanos, out);
            }
        } while (!in.atEnd());
        return true;
    }

    private static @Nullable DatePart unit(Scanner in) {
        int letters = 0;
        while (in.peek(letters) >= 'a' && in.peek(letters) <= 'z') {
            letters++;
        }
        for (Spelling spelling : SPELLINGS) {
            if (spelling.word().length() == letters && in.take(spelling.word())) {
                return spelling.unit();
            }
        }
        return null;
    }
}
