package dev.gatun.csv;

import dev.gatun.csv.value.DateOrder;
import dev.gatun.csv.value.MomentText;
import dev.gatun.csv.value.Words;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Ticks;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** What a column's values are as dates and times. */
final class MomentEvidence {
    private static final int LONGEST_BEFORE_COMMA = "September 30".length();

    int count;

    @Nullable
    Example ambiguous;

    @Nullable
    Example shortYear;

    /** Those such as "Jan 5, 2024". Gatun quotes the name over text of this form, which so stays text. */
    int commas;

    /** The first with a comma that is of another form, such as one that starts with its weekday. */
    @Nullable
    Example longName;

    private boolean fitsDayFirst = true;
    private boolean fitsMonthFirst = true;
    private boolean dotted;
    private int dates;
    private boolean hasTime;
    private boolean hasOffset;
    private boolean hasNanos;

    /** Takes what has just been read from {@code cell}, and answers whether there is such a day. */
    boolean add(MomentText moment, Cell cell, long line) {
        if (moment.hasDate) {
            boolean dayFirst = moment.days(DateOrder.DAY_FIRST) != Ticks.NONE;
            boolean monthFirst = moment.days(DateOrder.MONTH_FIRST) != Ticks.NONE;
            if (!(dayFirst && fitsDayFirst) && !(monthFirst && fitsMonthFirst)) {
                return false;
            }
            fitsDayFirst &= dayFirst;
            fitsMonthFirst &= monthFirst;
            dates++;
        }
        count++;
        int comma = Words.indexOf(cell.address, cell.length, ',');
        if (comma < cell.length) {
            boolean marked = comma > 0
                    && comma <= LONGEST_BEFORE_COMMA
                    && Character.isDigit(Raw.getByte(cell.address + comma - 1));
            commas += marked ? 1 : 0;
            longName = marked ? longName : Example.first(longName, line, cell);
        }
        dotted |= moment.unordered == '.';
        hasTime |= moment.hasTime;
        hasOffset |= moment.hasOffset;
        hasNanos |= moment.nanos % Ticks.NANOS_PER_MICRO != 0;
        ambiguous = moment.isAmbiguous() ? Example.first(ambiguous, line, cell) : ambiguous;
        shortYear = moment.shortYear ? Example.first(shortYear, line, cell) : shortYear;
        return true;
    }

    /** Nobody writes the month first with dots. */
    DateOrder order() {
        if (fitsDayFirst && fitsMonthFirst && !dotted) {
            return DateOrder.UNKNOWN;
        }
        return fitsDayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    Type type() {
        Resolution resolution = hasNanos ? Resolution.NANOSECOND : Resolution.MICROSECOND;
        if (dates < count) {
            return dates == 0 ? new TimeType(resolution) : PrimitiveType.VARCHAR;
        }
        return hasTime ? new TimestampType(resolution, hasOffset ? "UTC" : null) : PrimitiveType.DATE;
    }
}
