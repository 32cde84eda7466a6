package dev.gatun.scan;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Statistics from short windows of rows, spread evenly over a table. A column is read when it is first asked about,
 * and at most {@link #ROWS} of its values are kept, on the heap, so that there is nothing to close. Native memory is
 * taken from the pool only during a call. A column that cannot be read is simply unknown. Thread-safe.
 */
public final class TableSample implements Statistics {
    /** Gives the data to sample. */
    @FunctionalInterface
    public interface Blocks {
        /**
         * The table's blocks in order, with {@code column} as their only one, alive until {@code holder} is closed.
         * Where blocks are dear to read it may give only some, the same ones for every column.
         *
         * @throws GatunException if the data has gone or is corrupt
         */
        List<? extends RowBlock> open(int column, Scratch holder);
    }

    /** The sample's rows come in runs of this many neighbors. */
    public static final int WINDOW_ROWS = 16;

    private static final int WINDOWS = 256;
    private static final int ROWS = WINDOWS * WINDOW_ROWS;
    private static final int REMEMBERED_ANSWERS = 256;
    private static final long WIDEST_VALUE = 16 << 10;

    private record Sampled(@Nullable SampledValues values, ColumnStatistics statistics, double skew) {}

    private final Schema schema;
    private final long rows;
    private final Blocks blocks;
    private final MemoryPool pool;
    private final Map<Integer, Sampled> columns = new ConcurrentHashMap<>();
    private final LinkedHashMap<Object, Optional<Integer>> counts = new LinkedHashMap<>();
    private final LinkedHashMap<Object, Optional<ColumnStatistics>> descriptions = new LinkedHashMap<>();

    /** Reads nothing yet. */
    public TableSample(Schema schema, long rows, Blocks blocks, MemoryPool pool) {
        this.schema = schema;
        this.rows = rows;
        this.blocks = blocks;
        this.pool = pool;
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnStatistics column(int column) {
        return sampled(column).statistics();
    }

    @Override
    public Optional<TableSample> sample() {
        return Optional.of(this);
    }

    /** The number of rows in the sample. */
    public int size() {
        return (int) Math.min(rows, ROWS);
    }

    /**
     * How many of the sample's rows {@code filter} leaves, or nothing if it fails. Its batch has the table's columns.
     *
     * @param key equal for equal filters, whose counts are remembered
     */
    public Optional<Integer> count(Object key, BiConsumer<Batch, Scratch> filter) {
        return answer(counts, key, (batch, scratch) -> {
            filter.accept(batch, scratch);
            return batch.selection().count();
        });
    }

    /** The statistics that a computed column would have, in lane form. Otherwise as {@link #count}. */
    public Optional<ColumnStatistics> describe(Object key, BiFunction<Batch, Scratch, FlatColumn> compute) {
        return answer(descriptions, key, compute.andThen(values -> new SampleSummary(values, rows).statistics()));
    }

    /** The chance that two rows have the same value, if some values are clearly commoner than others; or else 0. */
    public double skew(int column) {
        return sampled(column).skew();
    }

    private <T> Optional<T> answer(
            SequencedMap<Object, Optional<T>> latest, Object key, BiFunction<Batch, Scratch, T> question) {
        synchronized (this) {
            if (latest.containsKey(key)) {
                return latest.get(key);
            }
        }
        Optional<T> answer = Optional.empty();
        try (Scratch scratch = new Scratch(pool)) {
            Batch batch = new Batch(
                    schema.size(), Selection.all(size(), scratch), (column, _, owner) -> load(column, owner), scratch);
            answer = Optional.of(question.apply(batch, scratch));
        } catch (GatunException failure) {
            if (failure.code() == ErrorCode.OUT_OF_MEMORY) {
                return answer;
            }
        }
        synchronized (this) {
            latest.put(key, answer);
            if (latest.size() > REMEMBERED_ANSWERS) {
                latest.pollFirstEntry();
            }
        }
        return answer;
    }

    private FlatColumn load(int column, Scratch scratch) {
        SampledValues values = sampled(column).values();
        if (values == null) {
            throw new GatunException(
                    columns.containsKey(column) ? ErrorCode.INVALID_DATA : ErrorCode.OUT_OF_MEMORY,
                    "the column could not be sampled");
        }
        return values.toColumn(scratch);
    }

    private Sampled sampled(int index) {
        Sampled column = columns.get(index);
        if (column != null) {
            return column;
        }
        column = new Sampled(null, ColumnStatistics.unknown(rows), 0);
        try (Scratch holder = new Scratch(pool)) {
            SampledValues values = read(schema.field(index).type(), blocks.open(index, holder));
            if (values != null) {
                SampleSummary summary = new SampleSummary(values.toColumn(holder), rows);
                column = new Sampled(values, summary.statistics(), summary.skew());
            }
        } catch (GatunException failure) {
            if (failure.code() == ErrorCode.OUT_OF_MEMORY) {
                // Not remembered: the next query may find memory free.
                return column;
            }
        } catch (InternalError _) {
            // A mapped file was truncated. The scan reports that, if it gets so far.
        }
        columns.put(index, column);
        return column;
    }

    /** Null if the values are too wide to be worth reading, or the blocks no longer have the rows. */
    private @Nullable SampledValues read(Type type, List<? extends RowBlock> parts) {
        long total = parts.stream().mapToLong(RowBlock::rows).sum();
        long bytes = parts.stream().mapToLong(RowBlock::bytes).sum();
        if (total < size() || bytes / WIDEST_VALUE > total) {
            return null;
        }
        SampledValues values = new SampledValues(type, size());
        // The same seed gives every column the same rows.
        SplittableRandom random = new SplittableRandom(total);
        int part = 0;
        long partStart = 0;
        try (Scratch scratch = new Scratch(pool)) {
            for (int window = 0; values.size() < size(); window++) {
                long row = windowStart(window, total, random);
                long end = row + Math.min(WINDOW_ROWS, size() - values.size());
                while (row < end) {
                    while (row >= partStart + parts.get(part).rows()) {
                        partStart += parts.get(part++).rows();
                    }
                    int count = (int) (Math.min(end, partStart + parts.get(part).rows()) - row);
                    values.append(
                            parts.get(part)
                                    .read(row - partStart, count, scratch)
                                    .flat(0),
                            count);
                    scratch.reset();
                    row += count;
                }
            }
        }
        return values.trimmed();
    }

    /** Anywhere in its stretch, lest it fall in step with a pattern; but the two ends show a sorted column's range. */
    private static long windowStart(int window, long total, SplittableRandom random) {
        if (window == 0 || total <= ROWS) {
            return (long) window * WINDOW_ROWS;
        }
        if (window == WINDOWS - 1) {
            return total - WINDOW_ROWS;
        }
        long stretch = total / WINDOWS;
        return window * stretch + window * (total % WINDOWS) / WINDOWS + random.nextLong(stretch - WINDOW_ROWS + 1);
    }
}
