package dev.gatun.bench.jmh;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.exchange.Gather;
import dev.gatun.exchange.GatherMerge;
import dev.gatun.exchange.Ring;
import dev.gatun.exchange.RingBudget;
import dev.gatun.key.SortKey;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Merges sorted streams that are ready in memory, on one thread, into batches of one column. Both forms compare the
 * same normalised keys. Times are per row.
 */
@OperationsPerInvocation(MergeBenchmark.TOTAL_ROWS)
public class MergeBenchmark extends NativeBenchmark {
    static final int TOTAL_ROWS = 1 << 19;

    private static final int RING_SLOTS = TOTAL_ROWS / ROWS;

    @Param({"2", "16"})
    public int streams;

    /** How many rows in a row go to one stream, chosen at random. */
    @Param({"1", "10000"})
    public int runRows;

    private final List<List<DenseBatch>> inputs = new ArrayList<>();

    @Setup
    public void fill() {
        List<LongStream.Builder> numbers =
                Stream.generate(LongStream::builder).limit(streams).toList();
        for (int start = 0; start < TOTAL_ROWS; start += runRows) {
            LongStream.range(start, Math.min(start + runRows, TOTAL_ROWS))
                    .forEach(numbers.get(random.nextInt(streams)));
        }
        numbers.forEach(stream -> inputs.add(batches(stream.build().toArray())));
    }

    @Benchmark
    public long engine() {
        List<Gather<DenseBatch>> filled = inputs.stream().map(this::stream).toList();
        long merged = 0;
        try (Scratch scratch = new Scratch(pool);
                GatherMerge merge = new GatherMerge(filled, ROWS, new RingBudget(pool))) {
            while (!merge.isFinished()) {
                Batch batch = merge.poll(scratch);
                if (batch != null) {
                    Selection rows = batch.selection();
                    merged += rows.count();
                    checkPlace(batch.flat(0).address(Selection.row(rows.rows(), rows.count() - 1)), merged - 1);
                }
                scratch.reset();
            }
        }
        return merged;
    }

    @Benchmark
    public long priorityQueue() {
        PriorityQueue<Cursor> heap = new PriorityQueue<>((left, right) -> Views.compare(left.key, right.key));
        inputs.stream()
                .map(input -> new Cursor(input.iterator()))
                .filter(Cursor::advance)
                .forEach(heap::add);
        long merged = 0;
        try (Scratch scratch = new Scratch(pool)) {
            long output = scratch.allocate(8L * ROWS).address();
            for (Cursor least = heap.poll(); least != null; least = heap.poll()) {
                long place = output + 8 * (merged % ROWS);
                Raw.putLong(place, Raw.getLong(least.value));
                if (++merged % ROWS == 0) {
                    checkPlace(place, merged - 1);
                }
                if (least.advance()) {
                    heap.add(least);
                }
            }
        }
        return merged;
    }

    private static void checkPlace(long value, long position) {
        if (Raw.getLong(value) != position) {
            throw new IllegalStateException("row " + position + " of the merge is " + Raw.getLong(value));
        }
    }

    private Gather<DenseBatch> stream(List<DenseBatch> batches) {
        Ring<DenseBatch> ring = new Ring<>(pool, RING_SLOTS, Long.MAX_VALUE, RING_SLOTS);
        try (Ring<DenseBatch>.Producer producer = ring.producer()) {
            for (DenseBatch batch : batches) {
                batch.retain();
                producer.offer(batch, batch.bytes(), 0, 0);
            }
        }
        return new Gather<>(List.of(ring), () -> {});
    }

    private List<DenseBatch> batches(long[] numbers) {
        SortKeyEncoder encoder = new SortKeyEncoder(List.of(new SortKey(0, false, false)));
        List<DenseBatch> batches = new ArrayList<>();
        for (int start = 0; start < numbers.length; start += ROWS) {
            int size = Math.min(ROWS, numbers.length - start);
            FlatColumn values = FlatColumn.allocate(PrimitiveType.BIGINT, size, memory);
            MemorySegment.copy(numbers, start, values.data().segment(), ValueLayout.JAVA_LONG, 0, size);
            FlatColumn keys = encoder.encode(Batch.of(List.of(values), Selection.all(size, memory), memory), memory);
            batches.add(new DenseBatch(
                    size,
                    List.of(values, keys),
                    values.data().size() + keys.data().size()));
        }
        return batches;
    }

    /** One stream's place, as the addresses of a row's value and key. */
    private static final class Cursor {
        private final Iterator<DenseBatch> batches;
        private int rowsLeft;
        long value;
        long key;

        Cursor(Iterator<DenseBatch> batches) {
            this.batches = batches;
        }

        boolean advance() {
            if (--rowsLeft > 0) {
                value += Long.BYTES;
                key += Views.BYTES;
            } else if (batches.hasNext()) {
                DenseBatch batch = batches.next();
                rowsLeft = batch.size();
                value = batch.columns().getFirst().address();
                key = batch.columns().getLast().address();
            }
            return rowsLeft > 0;
        }
    }
}
