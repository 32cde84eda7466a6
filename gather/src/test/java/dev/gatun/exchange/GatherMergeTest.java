package dev.gatun.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatherMergeTest {
    private record Row(long key, int id) {}

    private final MemoryPool pool = new MemoryPool(1 << 28);

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 40, 700})
    void mergesStablyWhateverTheRunLength(int longestRun) {
        SplittableRandom random = new SplittableRandom(longestRun);
        for (int streamCount = 1; streamCount <= 7; streamCount++) {
            List<List<Row>> streams = Stream.<List<Row>>generate(ArrayList::new)
                    .limit(streamCount)
                    .toList();
            long key = 0;
            for (int id = 0; id < 3000; ) {
                List<Row> stream = streams.get(random.nextInt(streamCount));
                for (int left = 1 + random.nextInt(longestRun); left > 0; left--) {
                    key += random.nextInt(2);
                    stream.add(new Row(key, id++));
                }
            }
            assertThat(merge(streams, 1 + random.nextInt(900)))
                    .isEqualTo(streams.stream()
                            .flatMap(List::stream)
                            .sorted(Comparator.comparingLong(Row::key))
                            .map(Row::id)
                            .toList());
        }
    }

    @Test
    void refusesABatchThatStartsBeforeTheLastEnded() {
        List<List<Row>> streams = List.of(List.of(new Row(1, 0)), List.of(new Row(5, 1), new Row(4, 2)));
        assertThatThrownBy(() -> merge(streams, 1)).hasMessageContaining("input 2 of the merge is not sorted");
    }

    @AfterEach
    void nothingLeaks() {
        assertThat(pool.usedBytes()).isZero();
    }

    /** Ascends with the key, and is sometimes inline, sometimes longer with its first 12 bytes shared. */
    private static String keyText(long key) {
        return "%09d".formatted(key / 8) + "\0".repeat((int) (key % 8));
    }

    private List<Integer> merge(List<List<Row>> streams, int batchRows) {
        List<Integer> ids = new ArrayList<>();
        List<Gather<DenseBatch>> inputs =
                streams.stream().map(rows -> send(rows, batchRows)).toList();
        try (Scratch scratch = new Scratch(pool);
                GatherMerge merge = new GatherMerge(inputs, batchRows, new RingBudget(pool))) {
            for (Batch batch = merge.poll(scratch); batch != null; batch = merge.poll(scratch)) {
                for (int i = 0; i < batch.selection().count(); i++) {
                    ids.add(Raw.getInt(batch.flat(0)
                            .address(Selection.row(batch.selection().rows(), i))));
                }
                scratch.reset();
            }
            assertThat(merge.isFinished()).isTrue();
        }
        return ids;
    }

    private Gather<DenseBatch> send(List<Row> rows, int batchRows) {
        Ring<DenseBatch> ring = new Ring<>(pool, 4096, Long.MAX_VALUE, 4096);
        try (Scratch scratch = new Scratch(pool);
                Ring<DenseBatch>.Producer producer = ring.producer();
                BatchBuilder builder = new BatchBuilder(
                        batchRows,
                        pool,
                        batch -> assertThat(producer.offer(batch, 1, 0, 0)).isTrue())) {
            FlatColumn ids = Values.toColumn(
                    PrimitiveType.INTEGER,
                    rows.stream()
                            .map(row -> Value.of(PrimitiveType.INTEGER, row.id()))
                            .toList(),
                    scratch);
            FlatColumn keys = Values.toColumn(
                    PrimitiveType.VARCHAR,
                    rows.stream().map(row -> Value.of(keyText(row.key()))).toList(),
                    scratch);
            builder.append(Batch.of(List.of(ids, keys), Selection.all(rows.size(), scratch), scratch), scratch);
            builder.flush();
        }
        return new Gather<>(List.of(ring), () -> {});
    }
}
