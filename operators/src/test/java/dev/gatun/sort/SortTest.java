package dev.gatun.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.ValueRange;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Sorts and top-Ns of random tables, against a plain comparator. */
class SortTest {
    private static final int SEEDS = Integer.getInteger("gatun.seeds", 120);

    private final MemoryPool pool = new MemoryPool(1 << 30);

    @AfterEach
    void nothingLeaks() {
        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void sortsAnyKeys() {
        for (int seed = 0; seed < SEEDS; seed++) {
            check(seed, (_, _) -> Long.MAX_VALUE);
        }
    }

    @Test
    void keepsTheFirstRowsOfAnyKeys() {
        for (int seed = 0; seed < SEEDS; seed++) {
            check(-1 - seed, (random, rows) -> RandomColumn.pick(random, 0, 1, 3, 20, 100, rows / 9, rows / 4, rows));
        }
    }

    @Test
    void sortsKeysThatAreEachAPrefixOfTheNext() {
        List<Value> values = new ArrayList<>(
                IntStream.range(0, 700).mapToObj(n -> Value.of("a".repeat(n))).toList());
        Collections.shuffle(values, new SplittableRandom(1));
        Table table = new Table(List.of(new RandomColumn(PrimitiveType.VARCHAR, values)), 1);
        List<Integer> ids = sort(table, new SortSink(List.of(new SortKey(0, false, false)), Long.MAX_VALUE), 1, 1024);
        assertThat(ids.stream().map(values::get)).hasSize(700).isSortedAccordingTo(RandomColumn.order(false, false));
    }

    @Test
    void aTopNFetchesFewRowsAndTightensItsThresholdInTheWorstOrder() {
        Table table = new Table(List.of(Table.numbers(10_000)), 1);
        SortSink sink = new SortSink(List.of(new SortKey(0, true, false)), 3);
        List<ValueRange> seen = new ArrayList<>();
        table.beforeBatch = run -> seen.add(sink.threshold(run));
        assertThat(sort(table, sink, 1, 1000)).containsExactly(9999, 9998, 9997);
        assertThat(table.idsFetched.get()).isLessThanOrEqualTo(30);
        assertThat(seen.getFirst()).isEqualTo(ValueRange.ALL);
        assertThat(seen.getLast()).isEqualTo(new ValueRange(Value.of(PrimitiveType.INTEGER, 7997), null, false));
    }

    @Test
    void aLimitLargerThanARunHasAThresholdToo() {
        Table table = new Table(List.of(Table.numbers(10_000)), 1);
        SortSink sink = new SortSink(List.of(new SortKey(0, false, false)), 1000);
        assertThat(sort(table, sink, 1, 20))
                .isEqualTo(IntStream.range(0, 1000).boxed().toList());
        assertThat(table.idsFetched.get()).isLessThan(3000);
    }

    private void check(int seed, ToLongBiFunction<SplittableRandom, Integer> limits) {
        SplittableRandom random = new SplittableRandom(seed);
        int batchRows = RandomColumn.pick(random, 3, 16, 64, 200, 8192);
        int rows = random.nextInt(Math.min(batchRows * 100, RandomColumn.pick(random, 40, 2000, 8000)));
        int threads = RandomColumn.pick(random, 1, 1, 2, 5);
        List<RandomColumn> columns = Stream.generate(() -> RandomColumn.of(rows, random))
                .limit(RandomColumn.pick(random, 1, 2, 3, 6))
                .toList();
        List<SortKey> keys = IntStream.range(0, columns.size() - random.nextInt(Math.min(2, columns.size())))
                .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                .toList();
        Comparator<Integer> order = keys.stream()
                .map(key -> Comparator.<Integer, Value>comparing(
                        columns.get(key.column()).values()::get,
                        RandomColumn.order(key.descending(), key.nullsFirst())))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        Table table = new Table(columns, RandomColumn.pick(random, 1, 1, 3));
        table.encodings = random.ints(columns.size(), 0, 4).toArray();
        SortSink sink = new SortSink(keys, limits.applyAsLong(random, rows));
        List<Integer> expected = IntStream.range(0, rows)
                .filter(table::isSelected)
                .boxed()
                .sorted(order)
                .limit(sink.limit())
                .toList();
        // One task keeps ties in the order of the input.
        Comparator<Integer> same = threads == 1 ? Comparator.naturalOrder() : order;
        List<Integer> ids = sort(table, sink, threads, batchRows);
        assertThat(Set.copyOf(ids)).as("seed %d", seed).hasSameSizeAs(ids).hasSameSizeAs(expected);
        assertThat(Arrays.mismatch(ids.toArray(Integer[]::new), expected.toArray(Integer[]::new), same))
                .as("the first wrong row, with seed %d", seed)
                .isEqualTo(-1);
    }

    /** The numbers of the rows that come out, up to the limit. Checks that each has all its own values. */
    private List<Integer> sort(Table table, SortSink sink, int threads, int batchRows) {
        Source sorted = new SortSource(new Pipeline<>(table, List.of(), sink, Pipeline.Delivery.UNORDERED));
        Pipeline<DenseBatch> root = new Pipeline<>(sorted, List.of(), new BatchSink(), Pipeline.Delivery.ORDERED);
        List<Integer> ids = new ArrayList<>();
        try (WorkerPool workers = new WorkerPool(threads);
                Results<DenseBatch> results = Results.start(new Resources(workers, pool, batchRows), root, null)) {
            for (DenseBatch batch = results.next(); batch != null; batch = results.next()) {
                for (int row = 0; row < batch.size() && ids.size() < sink.limit(); row++) {
                    int id = Raw.getInt(batch.columns().getLast().address(row));
                    for (int column = 0; column < table.columns.size(); column++) {
                        assertEquals(
                                table.columns.get(column).values().get(id),
                                Values.read(batch.columns().get(column), row));
                    }
                    ids.add(id);
                }
                batch.release();
            }
        }
        return ids;
    }

    /** Some columns, and then the rows' numbers. */
    private static final class Table implements Source {
        private static final int ONE_DICTIONARY = 1;
        private static final int DICTIONARY_THEN_OTHERS = 2;

        final List<RandomColumn> columns;
        final AtomicInteger idsFetched = new AtomicInteger();
        int[] encodings;
        Consumer<Run> beforeBatch = _ -> {};
        private final int stride;
        private final RandomColumn ids;

        /** @param stride how far apart the selected rows are */
        Table(List<RandomColumn> columns, int stride) {
            this.columns = columns;
            this.stride = stride;
            this.encodings = new int[columns.size()];
            this.ids = numbers(columns.getFirst().values().size());
        }

        static RandomColumn numbers(int rows) {
            Type type = PrimitiveType.INTEGER;
            return new RandomColumn(
                    type,
                    IntStream.range(0, rows).mapToObj(n -> Value.of(type, n)).toList());
        }

        boolean isSelected(int row) {
            return row % stride == 0;
        }

        @Override
        public Scan begin(Run run) {
            Scratch lasting = new Scratch(run.memory());
            List<Dictionary> dictionaries = columns.stream()
                    .map(column -> Dictionary.of(column.type(), column.values(), lasting))
                    .toList();
            int rows = ids.values().size();
            RowBlock block = new RowBlock() {
                @Override
                public long rows() {
                    return rows;
                }

                @Override
                public long bytes() {
                    // So that tasks claim a batch at a time.
                    return 1L << 40;
                }

                @Override
                public int batchRows(int most) {
                    return most;
                }

                @Override
                public Batch read(long start, int count, Scratch scratch) {
                    beforeBatch.accept(run);
                    Buffer selected = Bits.filled(count, false, scratch);
                    for (int row = 0; row < count; row++) {
                        Bits.set(selected.address(), row, isSelected((int) start + row));
                    }
                    Batch.Loader loader =
                            (column, chosen, _) -> load(column, (int) start, chosen, dictionaries, scratch);
                    return new Batch(columns.size() + 1, Selection.of(selected, count, scratch), loader, scratch);
                }
            };
            return BlockScan.of(run, List.of(block), lasting::close);
        }

        private Column load(int index, int start, Selection rows, List<Dictionary> dictionaries, Scratch scratch) {
            RandomColumn column = index == columns.size() ? ids : columns.get(index);
            List<Value> values = column.values().subList(start, start + rows.size());
            if (index == columns.size()) {
                idsFetched.addAndGet(rows.count());
            } else if (encodings[index] == DICTIONARY_THEN_OTHERS
                    && start > ids.values().size() / 2) {
                return Dictionary.of(column.type(), values, scratch).encode(values, scratch);
            } else if (encodings[index] == ONE_DICTIONARY || encodings[index] == DICTIONARY_THEN_OTHERS) {
                return dictionaries.get(index).encode(values, scratch);
            }
            return Values.toColumn(column.type(), values, scratch);
        }
    }

    /** Has every value twice. A null is a null code in some rows and a null entry in others. */
    private record Dictionary(FlatColumn entries, Map<Value, Integer> codes) {
        static Dictionary of(Type type, List<Value> values, Scratch scratch) {
            Map<Value, Integer> codes = new LinkedHashMap<>();
            values.forEach(value -> codes.putIfAbsent(value, codes.size()));
            List<Value> twice = new ArrayList<>(codes.keySet());
            twice.addAll(codes.keySet());
            return new Dictionary(Values.toColumn(type, twice, scratch), codes);
        }

        Column encode(List<Value> values, Scratch scratch) {
            List<Value> encoded = IntStream.range(0, values.size())
                    .mapToObj(row -> values.get(row) instanceof Value.Null && row % 3 == 0
                            ? new Value.Null(PrimitiveType.INTEGER)
                            : Value.of(PrimitiveType.INTEGER, codes.get(values.get(row)) + (row % 2L) * codes.size()))
                    .toList();
            return new DictionaryColumn(Values.toColumn(PrimitiveType.INTEGER, encoded, scratch), entries);
        }
    }
}
