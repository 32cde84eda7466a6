package dev.gatun.csv.value;

import dev.gatun.scalar.Days;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.Ticks;
import dev.gatun.text.TextTypes;
import java.util.List;

/** Reads a date, a time or both as people write them, and holds what it found until the next. */
public final class MomentText extends Cursor {
    public static final List<String> MONTHS =
            List.of("january february march april may june july august september october november december".split(" "));
    public static final List<String> WEEKDAYS =
            List.of("monday tuesday wednesday thursday friday saturday sunday".split(" "));

    private static final int SHORT_NAME = 3;
    /** As in POSIX: 69 is 1969, and 68 is 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    public boolean hasDate;
    public boolean hasTime;
    public boolean hasOffset;
    public boolean shortYear;
    /** What separates a day and a month whose order is not known, or 0. They are then held as if the day were first. */
    public int unordered;

    public int year;
    public int month;
    public int day;
    public long nanos;
    public int offset;

    /** Whether it has the form of one. Whether there is such a day is for {@link #days} to say. */
    public boolean read(long text, int length) {
        reset(text, length);
        if (peek(1) == ':' || peek(2) == ':') {
            return readTime() && atEnd();
        }
        if (name(WEEKDAYS) > 0) {
            skipPunctuation();
        }
        hasDate = readDate();
        if (hasDate && take(" (bc)")) {
            year = 1 - year;
        }
        return hasDate
                && (atEnd()
                        || ((take('t') || skipPunctuation()) && readTime() && (atEnd() || readOffset()) && atEnd()));
    }

    public void reset(long text, int length) {
        start(text, length);
        hasDate = false;
        hasTime = false;
        hasOffset = false;
        shortYear = false;
        unordered = 0;
        nanos = 0;
    }

    /** Since 1970, or {@link Ticks#NONE} if there is no such day or it depends on an order that is unknown. */
    public long days(DateOrder order) {
        if (unordered == 0 || order == DateOrder.DAY_FIRST) {
            return days(month, day);
        }
        if (order == DateOrder.MONTH_FIRST) {
            return days(day, month);
        }
        return isAmbiguous() ? Ticks.NONE : Math.max(days(month, day), days(day, month));
    }

    public boolean isAmbiguous() {
        return unordered != 0 && day != month && day >= 1 && month >= 1 && day <= 12 && month <= 12;
    }

    /** Takes one of the names or its abbreviation, and gives its place from 1, or gives 0. */
    public int name(List<String> names) {
        for (int index = 0; peek(0) >= 'a' && index < names.size(); index++) {
            String name = names.get(index);
            int same = 0;
            while (same < name.length() && peek(same) == name.charAt(same)) {
                same++;
            }
            if (same == name.length() || same == SHORT_NAME || (same == SHORT_NAME + 1 && name.startsWith("sept"))) {
                position += same;
                return index + 1;
            }
        }
        return 0;
    }

    /** Takes the digits of a fraction of a second, as nanoseconds. */
    public long fraction() {
        long start = position;
        long digits = number(1, 9);
        return digits < 0 ? -1 : digits * Int128.powerOfTen(9 - (int) (position - start));
    }

    public boolean readOffset() {
        take(' ');
        boolean utc = take('z') || take("utc") || take("gmt");
        int sign = take('+') ? 1 : take('-') ? -1 : 0;
        offset = 0;
        for (int unit = 3600; sign != 0 && unit > 0 && (unit == 3600 || take(':') || atDigit()); unit /= 60) {
            int field = number(2, 2);
            if (field < 0 || field >= (unit == 3600 ? 24 : 60)) {
                return false;
            }
            offset += sign * field * unit;
        }
        hasOffset = utc || sign != 0;
        return hasOffset;
    }

    /** The year that two digits stand for. Keeps -1. */
    static int fullYear(int digits) {
        return digits < 0 ? digits : digits + (digits >= FIRST_SHORT_YEAR ? 1900 : 2000);
    }

    /** @param half 0 for AM, 1 for PM, or -1 on a clock of 24 hours */
    public boolean setTime(int hours, int half, int minutes, int seconds, long fraction) {
        int hour = half < 0 ? hours : hours % 12 + 12 * half;
        nanos = ((hour * 60L + minutes) * 60 + seconds) * Ticks.NANOS_PER_SECOND + fraction;
        hasTime = (hours | minutes | seconds | fraction) >= 0 && minutes < 60 && seconds < 60;
        return hasTime && nanos <= Ticks.NANOS_PER_DAY && (half < 0 || hours <= 12);
    }

    public int half() {
        return take("am") ? 0 : take("pm") ? 1 : -1;
    }

    private boolean readDate() {
        month = name(MONTHS);
        if (month > 0) {
            skipPunctuation();
            day = number(1, 2);
            skipOrdinal();
            return day > 0 && skipPunctuation() && readYear();
        }
        long start = position;
        int first = number(1, 7);
        long digits = position - start;
        if (first < 0 || digits == 3) {
            return false;
        }
        return digits > 2 ? readAfterYear(first, digits) : readAfterDay(first, start);
    }

    private boolean readAfterYear(int first, long digits) {
        year = first;
        int separator = peek(0);
        if (!(take('-') || (digits == 4 && (take('/') || take('.'))))) {
            return false;
        }
        // Otherwise it is more likely a version or a part number.
        int fewest = separator == '.' || digits > 4 ? 2 : 1;
        month = atDigit() ? number(fewest, 2) : name(MONTHS);
        day = take(separator) ? number(fewest, 2) : -1;
        return month >= 0 && day >= 0;
    }

    private boolean readAfterDay(int first, long start) {
        day = first;
        int separator = peek(0);
        long afterDay = position;
        skipOrdinal();
        skipPunctuation();
        month = name(MONTHS);
        if (month > 0) {
            skipPunctuation();
            return readYear();
        }
        position = afterDay;
        month = take('/') || take('.') || take('-') ? number(1, 2) : -1;
        unordered = separator;
        return month >= 0
                && take(separator)
                && readYear()
                && (!shortYear || separator == '/' || (separator == '.' && position - start == "31.01.24".length()));
    }

    private boolean readYear() {
        long start = position;
        year = number(2, 4);
        shortYear = position - start == 2;
        year = shortYear ? fullYear(year) : year;
        return shortYear || position - start == 4;
    }

    private boolean readTime() {
        int hours = number(1, 2);
        int minutes = take(':') ? number(2, 2) : -1;
        boolean hasSeconds = take(':');
        int seconds = hasSeconds ? number(2, 2) : 0;
        long fraction = hasSeconds && (take('.') || take(',')) ? fraction() : 0;
        long before = position;
        if (!take(' ')) {
            takeTypographicSpace();
        }
        int half = half();
        position = half < 0 ? before : position;
        return setTime(hours, half, minutes, seconds, fraction);
    }

    private void skipOrdinal() {
        boolean _ = take("st") || take("nd") || take("rd") || take("th");
    }

    private boolean skipPunctuation() {
        long start = position;
        boolean _ = take('-') || take('/') || take('.') || take(',');
        while (peek(0) == ' ') {
            position++;
        }
        return position > start;
    }

    private long days(int monthOfYear, int dayOfMonth) {
        return TextTypes.isDate(year, monthOfYear, dayOfMonth) ? Days.of(year, monthOfYear, dayOfMonth) : Ticks.NONE;
    }
}
