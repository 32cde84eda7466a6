package dev.gatun.host;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Output;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.BlockStream;
import dev.gatun.scan.RowBlock;
import dev.gatun.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects one batch of rows whose values are set one by one. A value that is not set is null. For one thread. */
public final class RowBatcher {
    private static final long MOST_STRING_BYTES = 4 << 20;

    private final Scratch scratch;
    private final int capacity;
    private final FlatColumn[] columns;
    private final Output[] outputs;
    private final Buffer[] validities;
    private long stringBytes;
    private int rows;

    /** @param scratch may be closed once the batch is finished */
    public RowBatcher(List<Type> types, int capacity, Scratch scratch) {
        this.scratch = scratch;
        this.capacity = capacity;
        this.columns = types.stream()
                .map(type -> FlatColumn.allocate(type, capacity, scratch))
                .toArray(FlatColumn[]::new);
        this.outputs = Arrays.stream(columns)
                .map(column -> new Output(column, scratch))
                .toArray(Output[]::new);
        this.validities =
                types.stream().map(_ -> Bits.filled(capacity, false, scratch)).toArray(Buffer[]::new);
    }

    /** For a column of the lane BIT, INT or LONG, whose type holds the value. */
    public void setInteger(int column, long value) {
        output(column).integer(value);
        setDefined(column, true);
    }

    public void setFloating(int column, double value) {
        output(column).floating(value);
        setDefined(column, true);
    }

    public void set(int column, Codec codec, Object value) {
        codec.write(value, output(column));
        setDefined(column, true);
        if (columns[column].layout() == Layout.VIEW) {
            stringBytes += Views.length(columns[column].address(rows));
        }
    }

    public void setDefined(int column, boolean defined) {
        Bits.set(validities[column].address(), rows, defined);
    }

    /** Returns whether there is room for another. */
    public boolean endRow() {
        return ++rows < capacity && stringBytes < MOST_STRING_BYTES;
    }

    /** The rows that were ended; null if there is none. */
    public BlockStream.@Nullable Arrival finish() {
        if (rows == 0) {
            return null;
        }
        List<FlatColumn> finished = IntStream.range(0, columns.length)
                .mapToObj(column ->
                        outputs[column].finish(validities[column], List.of()).slice(0, rows, scratch))
                .toList();
        long bytes =
                Arrays.stream(columns).mapToLong(column -> column.data().size()).sum();
        DenseBatch batch = new DenseBatch(rows, finished, bytes + stringBytes);
        batch.retain();
        return new BlockStream.Arrival(new Block(batch), batch);
    }

    private Output output(int column) {
        outputs[column].moveTo(rows);
        return outputs[column];
    }

    private record Block(DenseBatch batch) implements RowBlock {
        @Override
        public long rows() {
            return batch.size();
        }

        @Override
        public long bytes() {
            return batch.bytes();
        }

        @Override
        public int batchRows(int most) {
            return batch.size();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            return batch.lend(scratch);
        }
    }
}
