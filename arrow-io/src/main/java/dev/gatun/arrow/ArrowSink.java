package dev.gatun.arrow;

import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.column.Batch;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.type.Lane;
import dev.gatun.type.NestedType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Turns rows into {@link ArrowBlock}s, on the worker that made them. Rows are always copied, once: whoever gets
 * Arrow vectors may write to them, so they must not share memory with a table.
 */
public record ArrowSink(Schema schema) implements Sink<ArrowBlock> {
    private static final int MAX_ROWS = 64 << 10;
    private static final long MAX_BYTES = 2 << 20;
    private static final int MIN_BYTES = 16 << 10;

    /** About how much a block holds of fixed-width values, and again of strings. A single row may be larger. */
    static long blockBytes(MemoryPool pool) {
        return Math.clamp(pool.limit() / 256, MIN_BYTES, MAX_BYTES);
    }

    @Override
    public Local open(Run run, Outlet<ArrowBlock> outlet) {
        return open(run.memory(), block -> outlet.send(block, block.bytes()));
    }

    /** @param output takes over each block */
    Local open(MemoryPool pool, Consumer<ArrowBlock> output) {
        return new Converter(schema.types(), pool, output);
    }

    private static final class Converter implements Local {
        private final List<Type> types;
        private final MemoryPool pool;
        private final Consumer<ArrowBlock> output;
        private final int capacity;
        private final List<OutputBuilder> builders = new ArrayList<>();
        private final long[] partBytes;
        private int rows;
        private long stringBytes;

        Converter(List<Type> types, MemoryPool pool, Consumer<ArrowBlock> output) {
            this.types = types;
            this.pool = pool;
            this.output = output;
            this.partBytes = new long[types.size()];
            long rowBytes = types.stream()
                    .map(TypeWriter::layout)
                    .mapToLong(layout -> layout == Layout.VIEW ? Integer.BYTES : layout.width())
                    .sum();
            this.capacity = Integer.highestOneBit(Math.clamp(blockBytes(pool) / Math.max(1, rowBytes), 64, MAX_ROWS));
        }

        @Override
        public void push(Batch batch, Scratch scratch) {
            Selection selection = batch.selection();
            int step = selection.count();
            for (int done = 0; done < selection.count(); ) {
                int count = Math.min(Math.min(step, selection.count() - done), capacity - rows);
                Selection part = count == selection.count() ? selection : selection.slice(done, count, scratch);
                long bytes = measureStrings(batch, part, scratch);
                if (bytes > blockBytes(pool) && count > 1) {
                    step = count / 2;
                    continue;
                }
                if (stringBytes + bytes > blockBytes(pool)) {
                    flush();
                }
                append(batch, part, scratch);
                stringBytes += bytes;
                done += count;
                if (rows == capacity) {
                    flush();
                }
            }
        }

        @Override
        public void flush() {
            if (rows > 0) {
                try (Scratch scratch = new Scratch(pool)) {
                    List<OutputColumn> columns = new ArrayList<>(builders.size());
                    for (OutputBuilder builder : builders) {
                        columns.add(builder.finish(rows, scratch));
                    }
                    output.accept(new ArrowBlock(rows, columns));
                }
                close();
            }
        }

        @Override
        public void close() {
            builders.forEach(OutputBuilder::close);
            builders.clear();
            rows = 0;
            stringBytes = 0;
        }

        private long measureStrings(Batch batch, Selection part, Scratch scratch) {
            long total = 0;
            for (int column = 0; column < types.size(); column++) {
                if (types.get(column) instanceof NestedType) {
                    try (Scratch passing = new Scratch(pool)) {
                        total += NestedBuilder.measure(batch.column(column), part, passing);
                    }
                } else if (types.get(column).lane() == Lane.VIEW) {
                    partBytes[column] = OutputBuilder.Strings.measure(batch.flat(column), part, scratch);
                    total += partBytes[column];
                }
            }
            return total;
        }

        private void append(Batch batch, Selection part, Scratch scratch) {
            for (int column = 0; column < types.size(); column++) {
                if (column == builders.size()) {
                    builders.add(OutputBuilder.of(types.get(column), capacity, pool));
                }
                builders.get(column).append(batch, column, part, partBytes[column], scratch);
            }
            rows += part.count();
        }
    }
}
