package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.function.time.Timestamps;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.ListType;
import org.jspecify.annotations.Nullable;

/**
 * The list of the values from a start to a stop, by a step. It is empty if the step is zero or leads away.
 *
 * @param zone that in which an INTERVAL is added to a timestamp; null for BIGINTs
 */
public record ListSeries(boolean inclusive, @Nullable Zone zone) implements ListCall.Kernel {
    private static final long SHORTEST_DAY = 22 * 3_600_000_000L;
    private static final long SHORTEST_MONTH = 28 * SHORTEST_DAY;

    @Override
    public Column apply(Operands call) {
        FlatColumn starts = call.flat(0);
        FlatColumn stops = call.flat(1);
        FlatColumn steps = call.flat(2);
        Selection defined = call.defined(starts.validity(), stops.validity(), steps.validity());
        int size = defined.size();
        long numbers = defined.rows();
        long counts = call.scratch().allocate(4L * size).fill(0).address();
        int total = 0;
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            int count = mostValues(
                    call, Raw.getLong(starts.address(row)), Raw.getLong(stops.address(row)), steps.address(row));
            Raw.putInt(counts + 4L * row, count);
            total = ListColumn.offset((long) total + count);
        }
        FlatColumn values = FlatColumn.allocate(starts.type(), total, call.scratch());
        Buffer offsets = call.scratch().allocate(4L * size + 4);
        int end = 0;
        for (int row = 0; row < size; row++) {
            Raw.putInt(offsets.address() + 4L * row, end);
            long start = Raw.getLong(starts.address(row));
            int count = Raw.getInt(counts + 4L * row);
            end += zone == null
                    ? integers(start, Raw.getLong(steps.address(row)), count, values.address(end))
                    : moments(
                            zone,
                            start,
                            Raw.getLong(stops.address(row)),
                            steps.address(row),
                            count,
                            values.address(end));
        }
        Raw.putInt(offsets.address() + 4L * size, end);
        return new ListColumn(
                (ListType) call.type(), size, offsets, call.validity(defined), values.slice(0, end, call.scratch()));
    }

    /** Exact for integers. For timestamps it is a bound, so that a list too long is refused before it is made. */
    private int mostValues(Operands call, long start, long stop, long stepAt) {
        long step = zone == null ? Raw.getLong(stepAt) : shortestStep(call, stepAt);
        if (zone != null && !(Ticks.isFinite(start) && Ticks.isFinite(stop))) {
            throw call.invalid("cannot take an infinite bound");
        }
        if (step == 0 || !reaches(start, stop, step > 0)) {
            return 0;
        }
        // The distance may need all 64 bits.
        long distance = (step > 0 ? stop - start : start - stop) - (inclusive ? 0 : 1);
        long steps = Long.divideUnsigned(distance, Math.abs(step));
        int count = ListColumn.offset(steps < 0 ? Long.MAX_VALUE : Math.min(steps, Integer.MAX_VALUE) + 1);
        return zone == null ? count : count + 2;
    }

    private static long shortestStep(Operands call, long interval) {
        int months = Raw.getInt(interval);
        int days = Raw.getInt(interval + 4);
        long micros = Raw.getLong(interval + 8) / 1000;
        if ((months > 0 || days > 0 || micros > 0) && (months < 0 || days < 0 || micros < 0)) {
            throw call.invalid("cannot take an interval with both positive and negative parts");
        }
        return months == 0 && days == 0
                ? micros
                : (long) ((double) months * SHORTEST_MONTH + (double) days * SHORTEST_DAY + (double) micros);
    }

    private boolean reaches(long value, long stop, boolean ascending) {
        return value == stop ? inclusive : (value < stop) == ascending;
    }

    private static int integers(long start, long step, int count, long to) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 8L * i, start + i * step);
        }
        return count;
    }

    private int moments(Zone calendar, long start, long stop, long interval, int most, long to) {
        int months = Raw.getInt(interval);
        int days = Raw.getInt(interval + 4);
        long micros = Raw.getLong(interval + 8) / 1000;
        boolean ascending = months > 0 || days > 0 || micros > 0;
        int count = 0;
        for (long value = start; count < most && value != Ticks.NONE && reaches(value, stop, ascending); count++) {
            Raw.putLong(to + 8L * count, value);
            value = Timestamps.plusInZone(calendar, value, months, days, micros);
        }
        return count;
    }
}
