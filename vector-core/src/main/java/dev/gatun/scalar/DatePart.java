package dev.gatun.scalar;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be read from a date, time or interval. Those with a length are also the units of intervals. */
public enum DatePart {
    MILLENNIUM(12_000, 0, 0, "millennia millenniums millenium mil mils"),
    CENTURY(1_200, 0, 0, "centuries cent c"),
    DECADE(120, 0, 0, "decades dec decs"),
    YEAR(12, 0, 0, "years yr yrs y"),
    QUARTER(3, 0, 0, "quarters"),
    MONTH(1, 0, 0, "months mon mons"),
    WEEK(0, 7, 0, "weeks w weekofyear"),
    DAY(0, 1, 0, "days d dayofmonth"),
    HOUR(0, 0, 3_600_000_000_000L, "hours hr hrs h"),
    MINUTE(0, 0, 60_000_000_000L, "minutes min mins m"),
    SECOND(0, 0, 1_000_000_000, "seconds sec secs s"),
    MILLISECOND(0, 0, 1_000_000, "milliseconds ms msec msecs msecond mseconds"),
    MICROSECOND(0, 0, 1_000, "microseconds us usec usecs usecond useconds"),
    NANOSECOND(0, 0, 1, "nanoseconds"),
    DAYOFWEEK(0, 0, 0, "dow weekday"),
    ISODOW(0, 0, 0, ""),
    DAYOFYEAR(0, 0, 0, "doy"),
    ISOYEAR(0, 0, 0, ""),
    YEARWEEK(0, 0, 0, ""),
    ERA(0, 0, 0, ""),
    EPOCH(0, 0, 0, ""),
    JULIAN(0, 0, 0, "jd"),
    TIMEZONE(0, 0, 0, ""),
    TIMEZONE_HOUR(0, 0, 0, ""),
    TIMEZONE_MINUTE(0, 0, 0, "");

    private final int months;
    private final int days;
    private final long nanos;
    private final String aliases;

    DatePart(int months, int days, long nanos, String aliases) {
        this.months = months;
        this.days = days;
        this.nanos = nanos;
        this.aliases = aliases;
    }

    /** The part with this name or alias, in any case. */
    public static DatePart named(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(part -> part.spellings().contains(lower))
                .findFirst()
                .orElseThrow(() -> new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "\"" + name + "\" is not a part of a date or time"));
    }

    /** In lower case, its own name first. */
    public List<String> spellings() {
        return List.of((name().toLowerCase(Locale.ROOT) + " " + aliases).trim().split(" ", -1));
    }

    /** Its length is this many months, or else {@link #days}, or else {@link #nanos}. */
    public int months() {
        return months;
    }

    public int days() {
        return days;
    }

    public long nanos() {
        return nanos;
    }

    public boolean isUnit() {
        return compareTo(NANOSECOND) <= 0;
    }

    public boolean isOffset() {
        return compareTo(TIMEZONE) >= 0;
    }

    /** For a part of the time of day, the nanoseconds after which it starts again. Fractions include the seconds. */
    public long period() {
        return this == HOUR ? Ticks.NANOS_PER_DAY : this == MINUTE ? HOUR.nanos : MINUTE.nanos;
    }
}
