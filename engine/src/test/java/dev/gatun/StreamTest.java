package dev.gatun;

import static dev.gatun.Expressions.asc;
import static dev.gatun.Expressions.col;
import static dev.gatun.Expressions.desc;
import static dev.gatun.Expressions.lit;
import static dev.gatun.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest extends EngineFixture {
    @Test
    void anUnboundedStreamRunsInConstantMemoryAndWaitsForItsConsumer() throws InterruptedException {
        Gatun small = open(Gatun.builder().threads(2).memoryLimit("8MB"));
        NumberReader reader = new NumberReader(
                allocator,
                batch -> LongStream.range(batch * 4096L, (batch + 1) * 4096L).toArray());
        try (RowCursor row = small.stream(reader).filter(col("n").mod(2).eq(0)).cursor()) {
            for (long expected = 0; expected < 1000 * 4096; expected += 2) {
                if (!row.next() || row.getLong(0) != expected) {
                    throw new AssertionError("missing row " + expected);
                }
            }
            int loads;
            do {
                loads = reader.loads.get();
                Thread.sleep(100);
            } while (loads != reader.loads.get());
            assertThat(loads).isLessThan(1200);
            assertThat(allocator.getPeakMemoryAllocation()).isLessThan(8 << 20);
        }
        await(() -> reader.closes.get() == 1);
        assertIdleAndUsable(small);
    }

    @Test
    void tricklingRowsArePassedOnAtOnce() {
        BlockingQueue<long[]> arrivals = new LinkedBlockingQueue<>();
        NumberReader reader = new NumberReader(allocator, _ -> arrivals.take());
        try (RowCursor row = db.stream(reader)
                .filter(col("n").ge(0))
                .select(col("n").times(2))
                .cursor()) {
            for (long n = 0; n < 20; n++) {
                arrivals.add(new long[] {-1, n});
                assertThat(row.next()).isTrue();
                assertThat(row.getLong(0)).isEqualTo(2 * n);
            }
        }
        await(() -> reader.closes.get() == 1);
    }

    @Test
    void aSecondScanIsRefused() {
        NumberReader reader = NumberReader.of(allocator, new long[] {1, 2}, new long[0], new long[] {3});
        db.register("once", db.stream(reader));
        DataFrame total = db.sql("SELECT sum(n) FROM once");
        assertThat(total.explain()).isNotEmpty();
        assertThat(reader.loads).hasValue(0);
        assertThat(total.toList(Long.class)).containsExactly(6L);
        assertFails(ErrorCode.CLOSED, "once", total::count);
        db.close();
        assertThat(reader.closes).hasValue(1);
    }

    @Test
    void aStreamNeverScannedIsClosedWithTheEngine() {
        NumberReader reader = NumberReader.of(allocator);
        assertThat(db.stream(reader).schema().names()).containsExactly("n");
        db.close();
        assertThat(reader.closes).hasValue(1);
    }

    @Test
    void aReadersFailureReachesTheCaller() {
        NumberReader.Batches failing = batch -> {
            if (batch == 3) {
                throw new IOException("connection reset");
            }
            return new long[100];
        };
        NumberReader streamed = new NumberReader(allocator, failing);
        assertFails(ErrorCode.IO, "connection reset", db.stream(streamed).aggregate(sum("n"))::execute);
        NumberReader drained = new NumberReader(allocator, failing);
        assertFails(ErrorCode.IO, "connection reset", () -> db.register("t", drained));
        assertThat(List.of(streamed.closes.get(), drained.closes.get())).containsOnly(1);
        assertIdleAndUsable(db);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void idleStreamsHoldNoWorker(int threads) {
        Gatun few = open(Gatun.builder().threads(threads));
        List<NumberReader> readers = Stream.generate(
                        () -> new NumberReader(allocator, _ -> new LinkedBlockingQueue<long[]>().take()))
                .limit(10)
                .toList();
        List<RowCursor> idle =
                readers.stream().map(reader -> few.stream(reader).cursor()).toList();
        await(() -> readers.stream().allMatch(reader -> reader.loads.get() == 1));
        assertThat(rows(few.sql("SELECT sum(n) FROM generate_series(1, 1000000) AS t(n)")))
                .containsExactly("500000500000");
        few.close();
        idle.forEach(cursor -> assertFails(ErrorCode.CLOSED, "engine is closed", cursor::next));
        await(() -> readers.stream().allMatch(reader -> reader.closes.get() == 1));
    }

    @Test
    void mergesSortedStreamsStably() {
        record Row(long n, int input) {}
        SplittableRandom random = new SplittableRandom(7);
        List<Row> expected = new ArrayList<>();
        List<DataFrame> inputs = new ArrayList<>();
        for (int input = 0; input < 4; input++) {
            long[] values = random.longs(3000L * input, 0, 50).sorted().toArray();
            for (long value : values) {
                expected.add(new Row(value, input));
            }
            long[][] batches = IntStream.range(0, values.length / 300)
                    .mapToObj(batch -> Arrays.copyOfRange(values, batch * 300, batch * 300 + 300))
                    .toArray(long[][]::new);
            inputs.add(db.stream(NumberReader.of(allocator, batches)).withColumn("input", lit(input)));
        }
        expected.sort(Comparator.comparingLong(Row::n));
        assertThat(db.mergeSorted(inputs, asc("n")).toList(Row.class)).isEqualTo(expected);
    }

    @Test
    void mergeRefusesUnsortedOrUnlikeInputs() {
        DataFrame falling = db.sql("SELECT * FROM (VALUES (9::BIGINT), (1)) AS t(n)");
        DataFrame broken = db.stream(NumberReader.of(allocator, new long[] {5, 4}, new long[] {6}));
        assertFails(ErrorCode.INVALID_DATA, "sorted", db.mergeSorted(List.of(falling, broken), desc("n"))::execute);
        assertThat(rows(db.mergeSorted(List.of(falling, falling), desc("n")))).containsExactly("9", "9", "1", "1");
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "",
                () -> db.mergeSorted(List.of(falling, db.sql("SELECT 'a' AS n")), desc("n")));
        assertFails(ErrorCode.INVALID_ARGUMENT, "at least one", () -> db.mergeSorted(List.of(), desc("n")));
    }
}
