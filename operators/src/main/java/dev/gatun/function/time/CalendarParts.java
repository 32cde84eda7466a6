package dev.gatun.function.time;

import static dev.gatun.function.time.DateParts.none;
import static dev.gatun.scalar.Ticks.isInfiniteDate;

import dev.gatun.column.Output;
import dev.gatun.function.Operation;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Ticks;

/** The parts of a date, each a method small enough to be inlined in its loop. An infinite date's are null. */
public final class CalendarParts {
    private CalendarParts() {}

    public static long millennium(int date, Output out) {
        return ordinal(year(date, out), 1000);
    }

    public static long century(int date, Output out) {
        return ordinal(year(date, out), 100);
    }

    public static long decade(int date, Output out) {
        return year(date, out) / 10;
    }

    public static long era(int date, Output out) {
        return year(date, out) > 0 ? 1 : 0;
    }

    public static long year(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Days.year(Days.civil(date));
    }

    public static long quarter(int date, Output out) {
        return (month(date, out) + 2) / 3;
    }

    public static long month(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Days.month(Days.civil(date));
    }

    public static long week(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Days.isoWeek(date);
    }

    public static long day(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Days.day(Days.civil(date));
    }

    public static long dayofweek(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Math.floorMod(date + 4L, 7);
    }

    public static long isodow(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : date - Days.monday(date) + 1;
    }

    public static long dayofyear(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Days.dayOfYear(date);
    }

    public static long isoyear(int date, Output out) {
        return isInfiniteDate(date) ? none(out) : Days.isoYear(date);
    }

    public static long yearweek(int date, Output out) {
        long year = isoyear(date, out);
        return year * 100 + (year > 0 ? Days.isoWeek(date) : -Days.isoWeek(date));
    }

    public static int lastDay(Operation operation, int date, Output out) {
        if (isInfiniteDate(date)) {
            return none(out);
        }
        long civil = Days.civil(date);
        long last = (long) date - Days.day(civil) + Days.inMonth(Days.year(civil), Days.month(civil));
        if (!Ticks.fitsDate(last)) {
            throw operation.overflow(date);
        }
        return (int) last;
    }

    /** There is no century or millennium 0. */
    private static long ordinal(long year, int years) {
        return year > 0 ? (year - 1) / years + 1 : year / years - 1;
    }
}
