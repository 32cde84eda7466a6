package dev.gatun.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.schedule.Progress;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.type.PrimitiveType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
    private static final long ENDLESS = 1L << 50;

    private final MemoryPool pool = new MemoryPool(1 << 28);
    private final Set<Thread> readers = ConcurrentHashMap.newKeySet();
    private WorkerPool workers;

    @AfterEach
    void nothingLeaks() {
        workers.close();
        assertThat(pool.usedBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 16})
    void keepsSourceOrderThroughTwoExchanges(int threads) {
        workers = new WorkerPool(threads);
        Pipeline<DenseBatch> both = ordered(new GatherSource(ordered(numbers(20_000, () -> {}))));
        assertThat(drain(both)).isEqualTo(LongStream.range(0, 20_000).boxed().toList());
    }

    @Test
    void aGraphRunsAgain() {
        workers = new WorkerPool(3);
        Pipeline<DenseBatch> pipeline = ordered(numbers(1000, () -> {}));
        assertThat(drain(pipeline)).hasSize(1000).isEqualTo(drain(pipeline));
    }

    @Test
    void aTinyQueryRunsOnItsCallerAlone() {
        workers = new WorkerPool(8);
        assertThat(drain(ordered(numbers(10, () -> {})))).hasSize(10);
        assertThat(readers).containsExactly(Thread.currentThread());
    }

    @Test
    void anOperatorWithMoreOutputGetsItsInputAgain() {
        workers = new WorkerPool(2);
        Operator twice = (_, _) -> new Operator.Local() {
            private boolean again;

            @Override
            public Batch apply(Batch input, Scratch scratch) {
                again = !again;
                return input;
            }

            @Override
            public Progress progress() {
                return again ? Progress.HAS_MORE_OUTPUT : Progress.NEEDS_INPUT;
            }
        };
        Pipeline<DenseBatch> pipeline = new Pipeline<>(
                numbers(500, () -> {}), List.of(twice, twice), new BatchSink(), Pipeline.Delivery.UNORDERED);
        assertThat(drain(pipeline).stream().sorted().toList())
                .isEqualTo(LongStream.range(0, 2000)
                        .map(number -> number / 4)
                        .boxed()
                        .toList());
    }

    @Test
    void aStalledResultDoesNotHoldUpAnother() {
        workers = new WorkerPool(2);
        Results<DenseBatch> stalled = start(ordered(numbers(ENDLESS, () -> {})), null);
        assertThat(drain(ordered(numbers(5000, () -> {})))).hasSize(5000);
        stalled.close();
        assertThatThrownBy(stalled::next).hasMessage("the result is closed");
    }

    @Test
    void aScanStoppedEarlyStillFailsTheQueryWhenItCloses() {
        workers = new WorkerPool(4);
        Operator firstBatch = (_, _) -> new Operator.Local() {
            @Override
            public Batch apply(Batch input, Scratch scratch) {
                return input;
            }

            @Override
            public Progress progress() {
                return Progress.FINISHED;
            }
        };
        Source changed = numbers(ENDLESS, () -> {
            throw new GatunException(ErrorCode.IO, "the file changed");
        });
        Pipeline<DenseBatch> limited = new Pipeline<>(
                new GatherSource(ordered(changed)), List.of(firstBatch), new BatchSink(), Pipeline.Delivery.UNORDERED);
        assertThatThrownBy(() -> drain(limited)).hasMessage("the file changed");
    }

    @Test
    void aTimeoutEndsAQueryThatGivesNoRows() {
        workers = new WorkerPool(2);
        Operator dropAll = (_, _) -> (batch, scratch) -> {
            batch.narrow(batch.selection().slice(0, 0, scratch));
            return batch;
        };
        Pipeline<DenseBatch> silent = new Pipeline<>(
                numbers(ENDLESS, () -> {}), List.of(dropAll), new BatchSink(), Pipeline.Delivery.ORDERED);
        try (Results<DenseBatch> results = start(silent, Duration.ofMillis(50))) {
            assertThatThrownBy(results::next).hasMessageContaining("timeout of 50 ms");
        }
    }

    private static Pipeline<DenseBatch> ordered(Source source) {
        return new Pipeline<>(source, List.of(), new BatchSink(), Pipeline.Delivery.ORDERED);
    }

    private Results<DenseBatch> start(Pipeline<DenseBatch> pipeline, Duration timeout) {
        return Results.start(new Resources(workers, pool, 7), pipeline, timeout);
    }

    private List<Long> drain(Pipeline<DenseBatch> pipeline) {
        List<Long> numbers = new ArrayList<>();
        try (Results<DenseBatch> results = start(pipeline, null)) {
            for (DenseBatch batch = results.next(); batch != null; batch = results.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    numbers.add(Raw.getLong(batch.columns().getFirst().address(row)));
                }
                batch.release();
            }
        }
        return numbers;
    }

    private Source numbers(long rows, Runnable onClose) {
        RowBlock block = new RowBlock() {
            @Override
            public long rows() {
                return rows;
            }

            @Override
            public long bytes() {
                return 8 * rows;
            }

            @Override
            public Batch read(long offset, int count, Scratch scratch) {
                readers.add(Thread.currentThread());
                FlatColumn column = FlatColumn.allocate(PrimitiveType.BIGINT, count, scratch);
                for (int row = 0; row < count; row++) {
                    Raw.putLong(column.address(row), offset + row);
                }
                return Batch.of(List.of(column), Selection.all(count, scratch), scratch);
            }
        };
        return run -> BlockScan.of(run, List.of(block), onClose);
    }
}
