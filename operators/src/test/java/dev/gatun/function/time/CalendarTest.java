package dev.gatun.function.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.scalar.Days;
import dev.gatun.scalar.Zone;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The calendar and the zone tables against {@code java.time}. */
class CalendarTest {
    private final Random random = new Random(1582);

    @Test
    void daysAreThoseOfTheGregorianCalendar() {
        for (int round = 0; round < 50_000; round++) {
            long days = random.nextInt() >> random.nextInt(20);
            int months = random.nextInt(-50, 50);
            LocalDate date = LocalDate.ofEpochDay(days);
            long civil = Days.civil(days);
            assertThat(LocalDate.of((int) Days.year(civil), Days.month(civil), Days.day(civil)))
                    .isEqualTo(date);
            assertThat(Days.plusMonths(days, months))
                    .isEqualTo(date.plusMonths(months).toEpochDay());
            assertThat(Days.isoYear(days)).isEqualTo(date.getLong(IsoFields.WEEK_BASED_YEAR));
        }
    }

    @Test
    void everyDayInAndAroundTheTable() {
        LocalDate.of(1899, 1, 1).datesUntil(LocalDate.of(2102, 1, 1)).forEach(date -> {
            long days = date.toEpochDay();
            long civil = Days.civil(days);
            long[] parts = {
                Days.year(civil), Days.month(civil), Days.day(civil), Days.dayOfYear(days), Days.isoWeek(days)
            };
            assertThat(parts)
                    .containsExactly(
                            date.getYear(),
                            date.getMonthValue(),
                            date.getDayOfMonth(),
                            date.getDayOfYear(),
                            date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"UTC", "+05:30", "America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Apia"})
    void offsetsAreThoseOfTheZonesRules(String name) {
        ZoneId id = ZoneId.of(name);
        Zone zone = Zone.of(id);
        for (int round = 0; round < 500; round++) {
            Instant start = Instant.ofEpochSecond(random.nextLong() >> random.nextInt(22, 35));
            var change = id.getRules().nextTransition(start);
            long centre = change == null ? start.getEpochSecond() : change.toEpochSecond();
            for (long second : new long[] {centre - 1, centre, centre + random.nextInt(-7200, 7200)}) {
                int offset =
                        id.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
                assertThat(zone.offsetAt(second)).isEqualTo(offset);

                long local = second + offset + random.nextInt(2) * 1800L;
                long instant = LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC)
                        .atZone(id)
                        .withLaterOffsetAtOverlap()
                        .toEpochSecond();
                assertThat(local - zone.offsetOfLocal(local)).isEqualTo(instant);
            }
        }
    }
}
