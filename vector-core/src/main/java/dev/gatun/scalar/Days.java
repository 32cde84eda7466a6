package dev.gatun.scalar;

/**
 * The calendar, on days since 1970-01-01, by Neri and Schneider's algorithms (Euclidean affine functions, 2022). Year 0 is 1 BC. A civil
 * date is packed into a long, so that nothing is allocated.
 */
public final class Days {
    private static final int PER_400_YEARS = 146_097;
    private static final int FROM_MARCH_OF_YEAR_ZERO = 719_468;

    /** More than a timestamp of any resolution can reach. */
    private static final long ERAS_BACK = 1L << 36;

    private static final int PER_4_YEARS = 1461;

    /** From 1901 to 2099 every fourth year is a leap year, so one table of four years serves. */
    private static final long TABLED_FROM = of(1901, 1, 1);

    private static final long TABLED_DAYS = of(2100, 1, 1) - TABLED_FROM;

    /** For each of those years' days, its civil date counting years from 0, and above that its day of the year. */
    private static final int[] FOUR_YEARS = fourYears();

    private Days() {}

    /** The year, month and day, for {@link #year}, {@link #month} and {@link #day} to take apart. */
    public static long civil(long days) {
        if (!isTabled(days)) {
            return computeCivil(days);
        }
        int cycle = cycle(days);
        return ((1901L + 4L * cycle) << 9) + (entry(days, cycle) & 0xFFFF);
    }

    private static long computeCivil(long days) {
        // Moved by whole eras so that nothing is negative.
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
        // All ones in January and February, which end the year that starts in March. No branch could be predicted.
        int early = (month - 3) >> 31;
        long years = year + early + 400 * ERAS_BACK;
        long centuries = years / 100;
        int dayFromMarch = ((979 * (month + (early & 12)) - 2919) >> 5) + day - 1;
        return ((1461 * years) >> 2)
                - centuries
                + (centuries >> 2)
                + dayFromMarch
                - (FROM_MARCH_OF_YEAR_ZERO + ERAS_BACK * PER_400_YEARS);
    }

    public static int inMonth(long year, int month) {
        // Two bits a month hold its days beyond 28.
        boolean leap = (year & (year % 100 == 0 ? 15 : 3)) == 0;
        return 28 + (((leap ? 0x3BBEEDC : 0x3BBEECC) >> (2 * month)) & 3);
    }

    /** The months from January of year 0 to the day's. */
    public static long monthNumber(long days) {
        long civil = civil(days);
        return year(civil) * 12 + month(civil) - 1;
    }

    public static long firstOfMonth(long monthNumber) {
        return of(Math.floorDiv(monthNumber, 12), Math.floorMod(monthNumber, 12) + 1, 1);
    }

    /** From 1. */
    public static int dayOfYear(long days) {
        return isTabled(days) ? entry(days, cycle(days)) >>> 16 : (int) (days - of(year(civil(days)), 1, 1)) + 1;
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

    public static int isoWeek(long days) {
        return (dayOfYear(monday(days) + 3) + 6) / 7;
    }

    private static boolean isTabled(long days) {
        return Long.compareUnsigned(days - TABLED_FROM, TABLED_DAYS) < 0;
    }

    private static int cycle(long days) {
        return (int) (((days - TABLED_FROM) * ((1L << 32) / PER_4_YEARS + 1)) >>> 32);
    }

    private static int entry(long days, int cycle) {
        return FOUR_YEARS[(int) (days - TABLED_FROM) - cycle * PER_4_YEARS];
    }

    private static int[] fourYears() {
        int[] table = new int[PER_4_YEARS];
        int at = 0;
        for (int year = 0; year < 4; year++) {
            int first = at;
            for (int month = 1; month <= 12; month++) {
                for (int day = 1, last = inMonth(1901 + year, month); day <= last; day++, at++) {
                    table[at] = ((at - first + 1) << 16) | (year << 9) | (month << 5) | day;
                }
            }
        }
        return table;
    }
}
