package dev.gatun.resolve;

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
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The table of {@code range} and {@code generate_series}: BIGINTs a step apart, computed as they are read. */
record Series(String name, long start, long step, long rows) implements TableSource, Statistics {
    /** @param inclusive whether {@code stop} itself belongs to the series, if a step lands on it */
    static Series of(String name, long start, long stop, long step, boolean inclusive) {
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
        return new Series(name, start, step, rows.longValue());
    }

    @Override
    public Schema schema() {
        return Schema.of(new Field(name, PrimitiveType.BIGINT));
    }

    @Override
    public Source scan(List<Integer> columns) {
        return run -> BlockScan.of(run, List.of(new Block(this, columns.size())), () -> {});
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
        return name + "(" + rows + " rows from " + start + " by " + step + ")";
    }

    private record Block(Series series, int width) implements RowBlock {
        @Override
        public long rows() {
            return series.rows;
        }

        @Override
        public long bytes() {
            return Math.min(series.rows, Long.MAX_VALUE / Long.BYTES) * Long.BYTES;
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            // The product may wrap, and the sum then wraps back: every value of the series fits.
            long first = series.start + offset * series.step;
            return new Batch(
                    width,
                    Selection.all(count, scratch),
                    (_, _, owner) -> fill(first, series.step, count, owner),
                    scratch);
        }

        private static FlatColumn fill(long first, long step, int count, Scratch scratch) {
            FlatColumn column = FlatColumn.allocate(PrimitiveType.BIGINT, count, scratch);
            MemorySegment values = column.data().segment();
            long value = first;
            for (int row = 0; row < count; row++) {
                values.setAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, row, value);
                value += step;
            }
            return column;
        }
    }
}
