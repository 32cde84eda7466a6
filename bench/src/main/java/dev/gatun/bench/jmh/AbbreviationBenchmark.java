package dev.gatun.bench.jmh;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.column.Views;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.Phase;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.sort.RowSorter;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Finds the order of strings on one thread: by abbreviations, and by comparing whole keys. Times are per row. */
@OperationsPerInvocation(AbbreviationBenchmark.TOTAL_ROWS)
public class AbbreviationBenchmark extends NativeBenchmark {
    static final int TOTAL_ROWS = 1 << 16;

    /** What every key starts with. */
    @Param({"id-", "https://example.com/articles/"})
    public String prefix = "";

    private final WorkerPool workers = new WorkerPool(1);
    private final List<FlatColumn> keys = new ArrayList<>();

    @Setup
    public void fill() {
        List<Value> values = Stream.generate(() -> Value.of(prefix + random.nextLong(1L << 50)))
                .limit(TOTAL_ROWS)
                .toList();
        keys.add(Values.toColumn(PrimitiveType.VARCHAR, values, memory));
        if (engine() != wholeKeys()) {
            throw new IllegalStateException("the two sorts disagree");
        }
    }

    /** Returns the row that comes in the middle. */
    @Benchmark
    public int engine() {
        AtomicInteger middle = new AtomicInteger();
        Source sorting = run -> new Phase(1, (_, scratch) -> middle.set(middleRow(run, scratch))).begin(run);
        Pipeline<DenseBatch> pipeline = Flow.of(sorting).into(new BatchSink(), Pipeline.Delivery.UNORDERED);
        try (Results<DenseBatch> results = Results.start(new Resources(workers, pool, ROWS), pipeline, null)) {
            results.next();
        }
        return middle.get();
    }

    @Benchmark
    public int wholeKeys() {
        FlatColumn column = keys.getFirst();
        Integer[] rows = new Integer[TOTAL_ROWS];
        Arrays.setAll(rows, row -> row);
        Arrays.sort(rows, (left, right) -> Views.compare(column.address(left), column.address(right)));
        return rows[TOTAL_ROWS / 2];
    }

    private int middleRow(Run run, Scratch scratch) {
        try (RowSorter sorter = new RowSorter(List.of(new SortKey(0, false, false)), run)) {
            Batch batch = Batch.of(keys, Selection.all(TOTAL_ROWS, scratch), scratch);
            return Selection.row(sorter.sort(batch, TOTAL_ROWS, scratch), TOTAL_ROWS / 2);
        }
    }
}
