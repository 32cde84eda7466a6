package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchStore;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Values;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.exchange.Outlet;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.schedule.Progress;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts each task's rows and sends them as one run for {@link SortSource}.
 *
 * @param limit how many of the first rows are wanted, or {@code Long.MAX_VALUE}. A task keeps about twice that many,
 *     and drops rows whose first key is already too late before it decodes their other columns
 */
public record SortSink(List<SortKey> keys, long limit) implements Sink<SortedRun> {
    private static final int MOST_STORED_ROWS = 1 << 19;

    @Override
    public Local open(Run run, Outlet<SortedRun> outlet) {
        return new Task(run, outlet);
    }

    private final class Task implements Local {
        private final Run run;
        private final Outlet<SortedRun> outlet;
        private final KeyedRows incoming;
        private final Scratch thresholdMemory;
        private BatchStore store = new BatchStore();
        private @Nullable Evaluator threshold;
        private @Nullable RunSorter sorter;

        Task(Run run, Outlet<SortedRun> outlet) {
            this.run = run;
            this.outlet = outlet;
            // Large batches lie in huge pages, which spares the reads in sorted order most of their TLB misses.
            int mostRows = Math.clamp(
                    Math.min(limit, run.memory().limit() >> 14),
                    run.batchRows(),
                    Math.max(run.batchRows(), MOST_STORED_ROWS));
            this.incoming = new KeyedRows(keys, mostRows, run, batch -> store.add(batch));
            this.thresholdMemory = new Scratch(run.memory());
        }

        @Override
        public void push(Batch batch, Scratch scratch) {
            if (threshold != null) {
                threshold.filter(batch, scratch);
            }
            incoming.append(batch, scratch);
            if (store.rows() / 2 >= limit) {
                keepFirstRows(scratch);
            }
        }

        @Override
        public Progress finish(Scratch scratch) {
            incoming.flush();
            long wanted = Math.min(limit, store.rows());
            if (wanted == 0) {
                return Progress.FINISHED;
            }
            if (sorter == null) {
                sorter = new RunSorter(store, run.memory());
            }
            if (!sorter.sortSome()) {
                return Progress.HAS_MORE_OUTPUT;
            }
            outlet.send(new SortedRun(store, sorter, wanted), store.bytesOf(1) * wanted);
            sorter = null;
            return Progress.FINISHED;
        }

        @Override
        public void close() {
            if (sorter != null) {
                sorter.close();
            }
            incoming.close();
            thresholdMemory.close();
            store.release();
        }

        private void keepFirstRows(Scratch scratch) {
            incoming.flush();
            BatchStore all = scratch.hold(store);
            store = new BatchStore();
            try (RunSorter sorted = new RunSorter(all, run.memory());
                    Scratch perBatch = new Scratch(run.memory())) {
                while (!sorted.sortSome()) {
                    run.checkAlive();
                }
                for (long kept = 0; kept < limit; kept += run.batchRows()) {
                    int count = (int) Math.min(run.batchRows(), limit - kept);
                    incoming.appendKeyed(sorted.take(kept, count, perBatch).lend(perBatch), perBatch);
                    perBatch.reset();
                }
                FlatColumn last = sorted.take(limit - 1, 1, perBatch)
                        .columns()
                        .get(keys.getFirst().column());
                thresholdMemory.reset();
                threshold = new Evaluator(notAfter(Values.read(last, 0)), thresholdMemory);
            }
        }

        /** The conditions under which a row's first key comes no later than {@code last}. */
        private List<Expression> notAfter(Value last) {
            SortKey key = keys.getFirst();
            Expression column = new Expression.Input(key.column(), last.type());
            Expression isNull = new Expression.IsNull(column);
            if (last instanceof Value.Null) {
                return key.nullsFirst() ? List.of(isNull) : List.of();
            }
            Comparison comparison = key.descending() ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL;
            Expression early = new Expression.Compare(comparison, column, new Expression.Literal(last));
            return List.of(key.nullsFirst() ? new Expression.Or(List.of(isNull, early)) : early);
        }
    }
}
