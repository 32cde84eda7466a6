package dev.gatun.scalar;

import java.time.Month;
import java.time.Year;

/**
 * The calendar, on days since 1970-01-01, by Howard Hinnant's algorithms for civil dates. Year 0 is 1 BC. A civil
 * date is packed into a long, so that nothing is allocated.
 */
public final class Days {
    private static final int PER_400_YEARS = 146_097;
    private static final int FROM_MARCH_OF_YEAR_ZERO = 719_468;

    /** More than a timestamp of any resolution can reach. */
    private static final long ERAS_BACK = 1L << 36;

    private Days() {}

    /** The year, month and day, for {@link #year}, {@link #month} and {@link #day} to take apart. */
    public static long civil(long days) {
        // Neri and Schneider's form (Euclidean affine functions, 2022), moved by whole eras so that nothing is
        // negative.
        long quarterDays = 4 * (days + FROM_MARCH_OF_YEAR_ZERO + ERAS_BACK * PER_400_YEARS) + 3;
        long century = quarterDays / PER_400_YEARS;
        long scaled = 2_939_745 * ((quarterDays - century * PER_400_YEARS) | 3);
        int dayFromMarch = (int) ((scaled & 0xFFFF_FFFFL) / (4 * 2_939_745));
        int monthAndDay = 2141 * dayFromMarch + 197_913;
        int nextYear = (305 - dayFromMarch) >>> 31;
        long year = 100 * century + (scaled >>> 32) - 400 * ERAS_BACK + nextYear;
        return (year << 9) | (((monthAndDay >>> 16) - 12 * nextYear) << 5) | ((monthAndDay & 0xFFFF) / 2141 + 1);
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
    public static long plusMonths(long days, long months) {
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
    public static long monday(long days) {
        return days - Math.floorMod(days + 3, 7);
    }

    /** A week belongs to the year of its Thursday. */
    public static long isoYear(long days) {
        return year(civil(monday(days) + 3));
    }

    public static long startOfIsoYear(long days) {
        return monday(of(isoYear(days), 1, 4));
    }
}
