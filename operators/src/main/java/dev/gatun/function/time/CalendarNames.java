package dev.gatun.function.time;

import dev.gatun.column.Output;
import dev.gatun.column.Views;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Ticks;
import dev.gatun.text.DateFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** The English names of weekdays and months, written as whole words so that no branch depends on their lengths. */
public final class CalendarNames {
    private static final Name[] WEEKDAYS =
            DateFormat.WEEKDAYS.stream().map(Name::of).toArray(Name[]::new);
    private static final Name[] MONTHS =
            DateFormat.MONTHS.stream().map(Name::of).toArray(Name[]::new);

    /** In the two pieces in which a view holds a short string. */
    private record Name(int prefix, long rest, int length) {
        static Name of(String text) {
            ByteBuffer bytes = ByteBuffer.allocate(Views.MAX_INLINE).order(ByteOrder.LITTLE_ENDIAN);
            bytes.put(text.getBytes(StandardCharsets.US_ASCII));
            return new Name(bytes.getInt(0), bytes.getLong(Integer.BYTES), text.length());
        }
    }

    private CalendarNames() {}

    public static void dayname(int date, Output out) {
        write(WEEKDAYS[(int) (date - Days.monday(date))], date, out);
    }

    public static void monthname(int date, Output out) {
        write(MONTHS[Days.month(Days.civil(date)) - 1], date, out);
    }

    private static void write(Name name, int date, Output out) {
        long at = out.reserve(Views.MAX_INLINE);
        Raw.putInt(at, name.prefix);
        Raw.putLong(at + Integer.BYTES, name.rest);
        out.commit(name.length);
        if (Ticks.isInfiniteDate(date)) {
            out.setNull();
        }
    }
}
