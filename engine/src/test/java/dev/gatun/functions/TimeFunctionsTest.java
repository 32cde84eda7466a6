package dev.gatun.functions;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The date and time functions against DuckDB's, on seeded values near the ends of months and changes of the clocks. */
class TimeFunctionsTest {
    private static final long SEED = Long.getLong("gatun.seed", 1);
    private static final int ROWS = Integer.getInteger("gatun.rows", 150);
    private static final List<String> CLOCK_UNITS = List.of("hour", "minute", "second", "millisecond", "microsecond");
    private static final List<String> CALENDAR_UNITS =
            List.of("century", "year", "isoyear", "quarter", "month", "week", "day");
    private static final String ALL_CODES =
            "'%a %A %b %B %d %-d %f %g %G %H %-H %I %-I %j %-j %m %-m %M %-M %p %S %-S %u %U %V %w %W %y %-y %Y %% %c é'";

    private final Random random = new Random(SEED);

    @ParameterizedTest
    @ValueSource(strings = {"DATE", "TIMESTAMP"})
    void wallClockReadings(String type) throws SQLException {
        try (Pair pair = new Pair("UTC")) {
            List<LocalDateTime> starts =
                    Stream.generate(this::nearEndOfMonth).limit(ROWS).toList();
            List<LocalDateTime> ends = starts.stream().map(this::laterOrEarlier).toList();
            pair.load(
                    "x::%s AS a, y::%1$s AS b".formatted(type),
                    withInfinity(starts),
                    withInfinity(ends).reversed());
            differences(pair, CALENDAR_UNITS);
            pair.load("x::%s AS a, y::%1$s AS b".formatted(type), withInfinity(starts), withInfinity(ends));
            common(pair);
            differences(pair, CALENDAR_UNITS);
            differences(pair, CLOCK_UNITS);
            pair.same(
                    "age(a, b)",
                    "last_day(a)",
                    "days_in_month(a)",
                    "date_part(['dow', 'minute'], nullif(a, b))::VARCHAR");
            pair.same("epoch_ns(a::DATE - (year(a) - 2000)::INT * 365)", "time_bucket(INTERVAL '1 day -1 hour', a)");
            pair.same("make_date(year(a), month(a), day(a))", "make_timestamp(epoch_us(a))", "epoch_ms(epoch_ms(a))");
            pair.same("make_timestamp(year(a), month(a), day(a), hour(a), minute(a), microsecond(a) / 1e6)");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu", "America/Sao_Paulo"})
    void instants(String zone) throws SQLException {
        try (Pair pair = new Pair(zone)) {
            List<LocalDateTime> starts =
                    Stream.generate(() -> nearChange(zone)).limit(ROWS).toList();
            List<LocalDateTime> ends = starts.stream().map(this::laterOrEarlier).toList();
            pair.load(
                    "timezone('UTC', x::TIMESTAMP) AS a, timezone('UTC', y::TIMESTAMP) AS b",
                    withInfinity(starts),
                    withInfinity(ends));
            common(pair);
            // DuckDB's own forms for instants miscount where a day starts in a gap, and in a repeated hour.
            for (String unit : CALENDAR_UNITS) {
                pair.sameAs("date_diff('" + unit + "', a, b)", "date_diff('" + unit + "', a::TIMESTAMP, b::TIMESTAMP)");
            }
            String steady =
                    "timezone(a - INTERVAL 2 HOUR) = timezone(a + INTERVAL 2 HOUR) AND timezone(b - INTERVAL 2 HOUR) = timezone(b + INTERVAL 2 HOUR)";
            for (String unit : CLOCK_UNITS) {
                pair.same("if(" + steady + ", date_diff('" + unit + "', a, b), NULL)");
                pair.sameAs(
                        "date_sub('" + unit + "', a, b)",
                        "date_sub('" + unit + "', timezone('UTC', a), timezone('UTC', b))");
            }
            for (String unit : List.of("year", "quarter", "month", "week", "day")) {
                pair.same("date_sub('" + unit + "', date_trunc('second', a), date_trunc('second', b))");
            }
            for (String width : List.of("1 day", "1 week", "5 months")) {
                String bucket = "time_bucket(INTERVAL '" + width + "', a";
                pair.sameAs(bucket + ", '" + zone + "')", bucket + "::TIMESTAMP)::TIMESTAMPTZ");
            }
            pair.same("time_bucket(INTERVAL 45 MINUTE, a, '" + zone + "')");
            pair.sameAs("age(a, b)", "age(a::TIMESTAMP, b::TIMESTAMP)");
            pair.sameAs("last_day(a)", "last_day(a::TIMESTAMP)");
            pair.same("strftime(a, '%z %Z')", "to_timestamp(epoch_ms(a) / 1e3)", "make_timestamptz(epoch_us(a))");
            pair.same("make_timestamptz(year(a), month(a), day(a), hour(a) + 1, minute(a), 0.25)");
            pair.same("make_timestamptz(year(a), month(b) + 6, day(a), hour(a), -minute(a), 75, 'Europe/Dublin')");
            pair.same("strptime(strftime(a, '%c%z'), '%c%z')", "strptime(strftime(a, '%c %Z'), '%c %Z')");
            pair.same("strptime(strftime(a, '%c'), ['%c %Z', '%c'])", "strptime(strftime(a, '%c'), ['%c%z', '%c'])");
        }
    }

    @Test
    void seriesFollowTheWallClock() throws SQLException {
        try (Pair pair = new Pair("America/New_York")) {
            pair.load("x AS a, y AS b", List.of(""), List.of(""));
            for (String step : List.of("1 day", "25 hours", "1 month 1 day 1 hour")) {
                pair.same(
                        "(SELECT sum(epoch_ms(s)) FROM range(TIMESTAMPTZ '2020-01-31 01:30', '2026-01-01'::DATE, INTERVAL '"
                                + step + "') r(s))");
            }
        }
    }

    @Test
    void hoursAreCountedThroughAChangeOfTheClocks() throws SQLException {
        try (Pair pair = new Pair("America/New_York")) {
            pair.load(
                    "x::TIMESTAMPTZ AS a, y::TIMESTAMPTZ AS b",
                    List.of("2024-11-03 01:59-04", "2024-03-10 01:59-05"),
                    List.of("2024-11-03 01:00-05", "2024-03-10 03:00-04"));
            pair.sameAs("date_diff('hour', a, b)", "1::BIGINT");
        }
    }

    @Test
    void timesAndIntervals() throws SQLException {
        try (Pair pair = new Pair("UTC")) {
            List<String> times =
                    Stream.generate(() -> text(nearEndOfMonth())).limit(ROWS).toList();
            pair.load("x::TIMESTAMP::TIME AS a, y::TIMESTAMP::TIME AS b", times, times.reversed());
            differences(pair, CLOCK_UNITS);
            pair.same(
                    "epoch_ms(a)", "epoch_us(a)", "epoch_ns(a)", "make_time(hour(a), minute(a), microsecond(a) / 1e6)");
            pair.same("time_bucket(INTERVAL 7 MINUTE, a)", "time_bucket(INTERVAL 7 MINUTE, a, b)");
            pair.same("time_bucket(INTERVAL 2 HOUR, a, INTERVAL 20 MINUTE)");
            List<String> counts =
                    random.ints(ROWS, -3000, 3000).mapToObj(Integer::toString).toList();
            pair.load(
                    "x::INT AS a, to_months(x::INT // 9) + to_days(y::INT) + to_seconds(x::INT * 77.7001) AS b",
                    counts,
                    counts.reversed());
            pair.same("epoch_ms(b)", "epoch_us(b)", "epoch_ns(b)", "normalized_interval(b)", "make_date(a)");
            for (String unit :
                    "millennia centuries decades years quarters weeks hours minutes milliseconds microseconds"
                            .split(" ", -1)) {
                pair.same("to_" + unit + "(a)");
            }
        }
    }

    @Test
    void readingFormats() throws SQLException {
        try (Pair pair = new Pair("UTC")) {
            List<String> times = Stream.generate(() -> text(nearChange("Europe/Paris")))
                    .limit(ROWS)
                    .toList();
            pair.load("x::TIMESTAMP AS a, (id * 7) % 23 + 1 AS b", times, times);
            String formats =
                    "%c.%f|%d/%m/%Y %H:%M:%S|%Y%m%d|%Y%m%d%H%M%S%g|%-d/%-m/%y %-I:%M %p|%a, %d %b %Y|%A  %B %d|%Y %j|%G-W%V-%u|%G %V|%Y %U %w|%Y %W %w|%Y %U|%Y %W|%x é%%";
            for (String format : formats.split("\\|", -1)) {
                String written = "strftime(a, '" + format + "')";
                pair.same("strptime(" + written + ", '" + format + "')");
                for (String damage : List.of("", "9", " ", ":")) {
                    pair.same("try_strptime(left(%s, b - 1) || '%s' || substring(%1$s, b + 1), '%s')"
                            .formatted(written, damage, format));
                }
            }
        }
    }

    private static void common(Pair pair) {
        pair.same("dayname(a)", "monthname(a)", "epoch_ms(a)", "epoch_us(a)");
        pair.same(
                "strftime(a, " + ALL_CODES + ")", "date_add(a, INTERVAL '1 month 1 day 1 hour')", "a - INTERVAL 1 DAY");
        for (String width : List.of("7 minutes", "3 days", "5 months")) {
            String bucket = "time_bucket(INTERVAL '" + width + "', a";
            pair.same(bucket + ")", bucket + ", b)", bucket + ", INTERVAL '-2 days')");
        }
    }

    private static void differences(Pair pair, List<String> units) {
        for (String unit : units) {
            pair.same("date_diff('" + unit + "', a, b)", "date_sub('" + unit + "', a, b)");
        }
    }

    private LocalDateTime nearEndOfMonth() {
        int year = random.nextBoolean() ? random.nextInt(1960, 2030) : random.nextInt(-500, 12_000);
        return nudged(LocalDateTime.of(year, random.nextInt(1, 13), 1, 0, 0).plusDays(random.nextInt(-3, 3)));
    }

    /** In UTC. */
    private LocalDateTime nearChange(String zone) {
        Instant some = Instant.ofEpochSecond(random.nextLong(-300_000_000, 1_500_000_000));
        ZoneOffsetTransition change = ZoneId.of(zone).getRules().nextTransition(some);
        Instant near = change == null || random.nextInt(4) == 0 ? some : change.getInstant();
        return nudged(LocalDateTime.ofInstant(near, ZoneOffset.UTC).plusDays(random.nextInt(-1, 2)));
    }

    private LocalDateTime laterOrEarlier(LocalDateTime start) {
        LocalDateTime end = start.plusMonths(random.nextBoolean() ? 0 : random.nextInt(-30, 30));
        return nudged(end.plusDays(random.nextBoolean() ? 0 : random.nextInt(-8, 9)));
    }

    private LocalDateTime nudged(LocalDateTime time) {
        return time.plusMinutes(random.nextBoolean() ? 0 : 15L * random.nextInt(-8, 9))
                .plusNanos(random.nextBoolean() ? 0 : 1000L * random.nextInt(-70_000_000, 70_000_000));
    }

    private static List<String> withInfinity(List<LocalDateTime> times) {
        return Stream.concat(times.stream().map(TimeFunctionsTest::text), Stream.of("infinity", "-infinity"))
                .toList();
    }

    private static String text(LocalDateTime time) {
        return time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace("+", "");
    }
}
