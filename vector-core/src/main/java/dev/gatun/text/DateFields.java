package dev.gatun.text;

import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.scalar.Days;
import dev.gatun.scalar.Ticks;
import java.util.Arrays;

/** What the codes of a {@link DateFormat} read in one text, and the wall-clock reading that they make together. */
final class DateFields {
    static final int ABSENT = -1;

    /** What is assumed of a text that has no year. */
    private static final int DEFAULT_YEAR = 1900;

    /** The first two-digit year that is taken to be in the 1900s, as in POSIX. */
    private static final int PIVOT_YEAR = 69;

    /** By the code's letter. */
    private final int[] fields = new int['z' + 1];

    void clear() {
        Arrays.fill(fields, 'A', fields.length, ABSENT);
    }

    void set(int code, int value) {
        fields[code] = value;
    }

    /** Since 1970, or {@link Ticks#NONE} if there is no such reading. */
    long seconds() {
        long days = days();
        int hour = Math.max(either('H', 'I'), 0);
        int half = fields['p'];
        if (days == NONE || (half != ABSENT && hour > 12)) {
            return NONE;
        }
        int hourOfDay = half == ABSENT ? hour : hour % 12 + 12 * half;
        return days * Ticks.SECONDS_PER_DAY
                + hourOfDay * 3600L
                + Math.max(fields['M'], 0) * 60L
                + Math.max(fields['S'], 0);
    }

    int nanos() {
        return Math.max(Math.max(either('g', 'f'), fields['n']), 0);
    }

    /** A month or its day decides if there is one, then a day of the year, then a week. */
    private long days() {
        int year = fields['Y'] != ABSENT || fields['y'] == ABSENT
                ? fields['Y']
                : fields['y'] + (fields['y'] < PIVOT_YEAR ? 2000 : 1900);
        int givenYear = year != ABSENT ? year : fields['G'] != ABSENT ? fields['G'] : DEFAULT_YEAR;
        int month = Math.max(fields['m'], either('b', 'B'));
        int day = fields['d'];
        if (month != ABSENT || day != ABSENT) {
            int givenMonth = Math.max(month, 1);
            return day > Days.inMonth(givenYear, givenMonth) ? NONE : Days.of(givenYear, givenMonth, Math.max(day, 1));
        }
        long newYear = Days.of(givenYear, 1, 1);
        return fields['j'] != ABSENT
                ? newYear + fields['j'] - 1
                : dayInWeek(newYear, year == ABSENT && fields['G'] != ABSENT);
    }

    /** Week 1 starts on the year's first Sunday or Monday, or for ISO years holds January 4. */
    private long dayInWeek(long newYear, boolean isoYear) {
        int weekday = either('u', 'w');
        int fromMonday = weekday == ABSENT ? 0 : (weekday + 6) % 7;
        if (fields['U'] != ABSENT) {
            return Days.monday(newYear) - 1 + 7L * fields['U'] + Math.max(weekday, 0) % 7;
        }
        if (fields['W'] != ABSENT) {
            return Days.monday(newYear - 1) + 7L * fields['W'] + fromMonday;
        }
        return isoYear || fields['V'] != ABSENT
                ? Days.monday(newYear + 3) + 7L * (Math.max(fields['V'], 1) - 1) + fromMonday
                : newYear;
    }

    /** The value of whichever of two codes for one field was read. */
    private int either(char code, char other) {
        return Math.max(fields[code], fields[other]);
    }
}
