package dev.gatun.catalog;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Field;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The table of {@code range} and {@code generate_series}: BIGINTs or timestamps a fixed step apart, computed as they are read. */
public record Series(Field field, long start, long step, long rows) implements TableSource, Statistics {
    /** @param inclusive whether {@code stop} itself belongs to the series, if a step lands on it */
    public static Series of(Field field, long start, long stop, long step, boolean inclusive) {
        String name = field.name();
        if (step == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the step of " + name + " cannot be 0");
        }
        BigInteger distance = BigInteger.valueOf(stop).subtract(BigInteger.valueOf(start));
        BigInteger reach = (step > 0 ? distance : distance.negate()).subtract(BigInteger.valueOf(inclusive ? 0 : 1));
        BigInteger rows = reach.signum() < 0
                ? BigInteger.ZERO
                : reach.divide(BigInteger.valueOf(step).abs()).add(BigInteger.ONE);
        if (rows.bitLength() >= Long.SIZE) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, name + " would have " + rows + " rows, more than a BIGINT can count");
        }
        return new Series(field, start, step, rows.longValue());
    }

    @Override
    public Schema schema() {
        return Schema.of(field);
    }

    @Override
    public Source scan(List<Integer> columns) {
        return scan(field.type(), rows, columns.size(), this::fill);
    }

    public static Source scan(Type type, long rows, int width, Filler filler) {
        return run -> BlockScan.of(run, List.of(new Block(type, rows, width, filler)), () -> {});
    }

    @Override
    public Optional<Statistics> statistics() {
        return Optional.of(this);
    }

    @Override
    public ColumnStatistics column(int column) {
        double first = (double) start;
        double last = first + (rows - 1.0) * step;
        return new ColumnStatistics(rows, 0, Math.min(first, last), Math.max(first, last), step > 0);
    }

    @Override
    public String toString() {
        return field.name() + "(" + rows + " rows from " + start + " by " + step + ")";
    }

    private void fill(long offset, int count, MemorySegment values) {
        // The product may wrap, and the sum then wraps back: every value of the series fits.
        long value = start + offset * step;
        for (int row = 0; row < count; row++) {
            values.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, row, value);
            value += step;
        }
    }

    /** Writes the longs of a series from the row {@code offset} on. */
    interface Filler {
        void fill(long offset, int count, MemorySegment values);
    }

    private record Block(Type type, long rows, int width, Filler filler) implements RowBlock {
        @Override
        public long bytes() {
            return Math.min(rows, Long.MAX_VALUE / Long.BYTES) * Long.BYTES;
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            return new Batch(
                    width, Selection.all(count, scratch), (_, _, owner) -> column(offset, count, owner), scratch);
        }

        private FlatColumn column(long offset, int count, Scratch scratch) {
            FlatColumn column = FlatColumn.allocate(type, count, scratch);
            filler.fill(offset, count, column.data().segment());
            return column;
        }
    }
}
