package dev.gatun.function.time;

import java.time.Month;
import java.time.Year;

/**
 * The calendar, on days since 1970-01-01, by Howard Hinnant's algorithms for civil dates. Year 0 is 1 BC. A civil
 * date is packed into a long, so that nothing is allocated.
 */
public final class Days {
    private static final int PER_400_YEARS = 146_097;
    private static final int FROM_MARCH_OF_YEAR_ZERO = 719_468;

    private Days() {}

    /** The year, month and day, for {@link #year}, {@link #month} and {@link #day} to take apart. */
    public static long civil(long days) {
        long shifted = days + FROM_MARCH_OF_YEAR_ZERO;
        long era = Math.floorDiv(shifted, PER_400_YEARS);
        int dayOfEra = (int) (shifted - era * PER_400_YEARS);
        int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
        int dayFromMarch = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
        int monthFromMarch = (5 * dayFromMarch + 2) / 153;
        int nextYear = (9 - monthFromMarch) >>> 31;
        int day = dayFromMarch - (153 * monthFromMarch + 2) / 5 + 1;
        int month = monthFromMarch + 3 - 12 * nextYear;
        return ((era * 400 + yearOfEra + nextYear) << 9) | (month << 5) | day;
    }

    public static long year(long civil) {
        return civil >> 9;
    }

    public static int month(long civil) {
        return (int) (civil >> 5) & 15;
    }

    public static int day(long civil) {
        return (int) civil & 31;
    }

    public static long of(long year, int month, int day) {
        long yearFromMarch = month <= 2 ? year - 1 : year;
        long era = Math.floorDiv(yearFromMarch, 400);
        long yearOfEra = yearFromMarch - era * 400;
        int dayFromMarch = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5 + day - 1;
        long dayOfEra = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100 + dayFromMarch;
        return era * PER_400_YEARS + dayOfEra - FROM_MARCH_OF_YEAR_ZERO;
    }

    public static int inMonth(long year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    /** The same day of another month, or that month's last. */
    static long plusMonths(long days, long months) {
        if (months == 0) {
            return days;
        }
        long civil = civil(days);
        long total = year(civil) * 12 + month(civil) - 1 + months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return of(year, month, Math.min(day(civil), inMonth(year, month)));
    }

    /** The Monday on or before the day. */
    static long monday(long days) {
        return days - Math.floorMod(days + 3, 7);
    }

    /** A week belongs to the year of its Thursday. */
    static long isoYear(long days) {
        return year(civil(monday(days) + 3));
    }

    static long startOfIsoYear(long days) {
        return monday(of(isoYear(days), 1, 4));
    }
}
