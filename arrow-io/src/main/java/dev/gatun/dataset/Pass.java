package dev.gatun.dataset;

import dev.gatun.file.Closing;
import dev.gatun.file.ScanContext;
import dev.gatun.file.ScanRequest;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ValueRange;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reading of some columns of a dataset: what its files' scans share. Thread-safe. */
final class Pass implements ScanContext, AutoCloseable {
    private static final int MOST_NOTICES = 10;

    private final Dataset dataset;
    private final List<Integer> columns;
    private final List<ScanRequest.Filter> filters;
    private final @Nullable Run run;
    private final Map<Class<?>, AutoCloseable> shared = new HashMap<>();
    private final AtomicInteger notices = new AtomicInteger();

    /** @param run absent for a sample */
    Pass(Dataset dataset, List<Integer> columns, List<ScanRequest.Filter> filters, @Nullable Run run) {
        this.dataset = dataset;
        this.columns = columns;
        this.filters = filters;
        this.run = run;
    }

    Dataset dataset() {
        return dataset;
    }

    List<Integer> columns() {
        return columns;
    }

    List<ScanRequest.Filter> filters() {
        return filters;
    }

    /** Whether the file's path shows that a filter, such as that of a join's keys, leaves none of its rows. */
    boolean excludes(DataFile file) {
        for (ScanRequest.Filter filter : filters) {
            int column = columns.get(filter.column());
            if (dataset.isFromPath(column)
                    && isOutside(dataset.constant(file, column), filter.range().get())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public MemoryPool memory() {
        return dataset.reading().resources().memory();
    }

    @Override
    public int batchRows() {
        return dataset.reading().resources().batchRows();
    }

    @Override
    public int threads() {
        return run == null ? 1 : run.threads();
    }

    @Override
    public void checkAlive() {
        if (run != null) {
            run.checkAlive();
        }
    }

    @Override
    public boolean isSample() {
        return run == null;
    }

    @Override
    public void notice(String message) {
        if (!isSample() && notices.incrementAndGet() <= MOST_NOTICES) {
            dataset.reading().notices().accept(message);
        }
    }

    @Override
    public synchronized <S extends AutoCloseable> S shared(Class<S> kind, Supplier<S> initial) {
        return kind.cast(shared.computeIfAbsent(kind, _ -> initial.get()));
    }

    @Override
    public synchronized void close() {
        if (notices.get() > MOST_NOTICES) {
            dataset.reading().notices().accept(dataset + ": " + (notices.get() - MOST_NOTICES) + " more notices");
        }
        Closing.all(List.copyOf(shared.values()));
    }

    private static boolean isOutside(Value value, ValueRange range) {
        return value instanceof Value.Null
                ? !range.nulls()
                : isBefore(value, range.low()) || isBefore(range.high(), value);
    }

    /** False if that is not known. */
    private static boolean isBefore(@Nullable Value first, @Nullable Value second) {
        if (first instanceof Value.Integral(Type type, BigInteger one)
                && second instanceof Value.Integral(Type _, BigInteger other)) {
            return type != PrimitiveType.INTERVAL && one.compareTo(other) < 0;
        }
        return first instanceof Value.Bytes(Type _, byte[] one)
                && second instanceof Value.Bytes(Type _, byte[] other)
                && Arrays.compareUnsigned(one, other) < 0;
    }
}
