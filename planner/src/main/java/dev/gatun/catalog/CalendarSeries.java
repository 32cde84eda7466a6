package dev.gatun.catalog;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.time.Timestamps;
import dev.gatun.pipeline.Source;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Field;
import dev.gatun.type.Schema;
import dev.gatun.type.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The table of {@code range} and {@code generate_series} over timestamps. Each is the one before plus the step, so a
 * step of months, or of days in a zone, has to be walked. That is done once, keeping a value every so often from which
 * any worker can go on.
 */
public record CalendarSeries(Field field, Step step, List<Long> checkpoints, long rows)
        implements TableSource, Statistics {
    private static final int CHECKPOINT_ROWS = 512;
    private static final long MOST_ROWS = 10_000_000;

    /** @param zone whose wall clock the months and days move */
    public record Step(int months, int days, long micros, Zone zone) {
        public static Step of(Value.Integral interval, Zone zone) {
            long calendar = interval.bits().longValue();
            long micros = interval.bits().shiftRight(Long.SIZE).longValue() / Ticks.NANOS_PER_MICRO;
            return new Step(IntervalWords.months(calendar), IntervalWords.days(calendar), micros, zone);
        }

        long after(long timestamp) {
            return Timestamps.plusInZone(zone, timestamp, months, days, micros);
        }
    }

    /** @param inclusive whether {@code stop} itself belongs to the series, if a step lands on it */
    public static TableSource of(Field field, long start, long stop, Step step, boolean inclusive) {
        boolean forward = step.months > 0 || step.days > 0 || step.micros > 0;
        if (Ticks.isInfinite(start) || Ticks.isInfinite(stop)) {
            throw invalid("the ends of " + field.name() + " must be finite");
        }
        if (forward && (step.months < 0 || step.days < 0 || step.micros < 0)) {
            throw invalid("the step of " + field.name() + " cannot go both forward and back");
        }
        long fixed = Ticks.combine(step.days, Ticks.MICROS_PER_DAY, step.micros);
        if (step.months == 0 && (step.days == 0 || step.zone.isUtc()) && fixed != Ticks.NONE) {
            return Series.of(field, start, stop, fixed, inclusive);
        }
        List<Long> checkpoints = new ArrayList<>();
        long rows = 0;
        for (long value = start; value != Ticks.NONE; value = step.after(value)) {
            if (value == stop ? !inclusive : (value > stop) == forward) {
                break;
            }
            if (rows == MOST_ROWS) {
                throw new GatunException(
                        ErrorCode.LIMIT_EXCEEDED,
                        field.name() + " by months, or by days in a time zone, gives at most " + MOST_ROWS + " rows");
            }
            if (rows++ % CHECKPOINT_ROWS == 0) {
                checkpoints.add(value);
            }
        }
        return new CalendarSeries(field, step, List.copyOf(checkpoints), rows);
    }

    @Override
    public Schema schema() {
        return Schema.of(field);
    }

    @Override
    public Source scan(List<Integer> columns) {
        return Series.scan(field.type(), rows, columns.size(), this::fill);
    }

    @Override
    public Optional<Statistics> statistics() {
        return Optional.of(this);
    }

    @Override
    public ColumnStatistics column(int column) {
        double first = rows == 0 ? 0 : (double) checkpoints.getFirst();
        double last = rows == 0 ? 0 : (double) valueAt(rows - 1);
        return new ColumnStatistics(rows, 0, Math.min(first, last), Math.max(first, last), first <= last);
    }

    @Override
    public String toString() {
        return field.name() + "(" + rows + " rows)";
    }

    private void fill(long offset, int count, MemorySegment values) {
        long value = valueAt(offset);
        for (int row = 0; row < count; row++) {
            values.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, row, value);
            value = step.after(value);
        }
    }

    private long valueAt(long row) {
        long value = checkpoints.get((int) (row / CHECKPOINT_ROWS));
        for (long left = row % CHECKPOINT_ROWS; left > 0; left--) {
            value = step.after(value);
        }
        return value;
    }

    private static GatunException invalid(String message) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
