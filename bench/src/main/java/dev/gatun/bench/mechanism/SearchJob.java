package dev.gatun.bench.mechanism;

import dev.gatun.bench.measure.Report;
import dev.gatun.bench.measure.Session;
import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.expression.Comparison;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.search.KeySearch;
import dev.gatun.search.SortedKeys;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;

/** Finds keys among many sorted ones, on one thread: a batch at a time, and each by a plain binary search. */
final class SearchJob {
    private static final int KEYS = 10_000_000;
    private static final int PROBES = 1 << 19;
    private static final int GOAL = 3;
    private static final String PREFIX = "https://example.com/customers/accounts/";

    private final FlatColumn keys;
    private final FlatColumn probes;
    private final SortedKeys sorted;
    private final MemoryPool pool;

    private SearchJob(Type type, int count, int probeCount, Scratch memory) {
        SplittableRandom random = new SplittableRandom(1);
        long[] numbers = random.longs(count, 1L << 40, 1L << 42).sorted().toArray();
        this.keys = column(type, numbers, memory);
        this.probes = column(
                type,
                random.ints(probeCount, 0, count).mapToLong(key -> numbers[key]).toArray(),
                memory);
        this.sorted = new SortedKeys(List.of(keys), Selection.all(count, memory).rows(), count, memory);
        this.pool = memory.pool();
    }

    static void measure(Session session) throws Exception {
        measure(session, "search-integers", PrimitiveType.BIGINT);
        measure(session, "search-strings", PrimitiveType.VARCHAR);
    }

    private static void measure(Session session, String name, Type type) throws Exception {
        if (!session.wants(name)) {
            return;
        }
        try (MemoryPool pool = new MemoryPool(Long.MAX_VALUE);
                Scratch memory = new Scratch(pool)) {
            SearchJob job = new SearchJob(type, session.scaled(KEYS), session.scaled(PROBES), memory);
            Rivals rivals = new Rivals(session, name);
            rivals.add("a batch at a time, in Eytzinger order", job::batched);
            int plain = rivals.add("binary search", job::plain);
            if (rivals.race("%,d probes of %,d keys".formatted(job.probes.size(), job.keys.size()))) {
                double ratio = rivals.ratio(plain);
                session.report().line("ratio %.2fx; goal %dx: %s", ratio, GOAL, Report.verdict(ratio >= GOAL));
            }
        }
    }

    /** Returns the sum of the keys' positions. */
    private long batched() {
        long sum = 0;
        try (Scratch scratch = new Scratch(pool)) {
            for (int start = 0; start < probes.size(); start += Batch.DEFAULT_ROWS) {
                int count = Math.min(Batch.DEFAULT_ROWS, probes.size() - start);
                KeySearch search = sorted.search(Selection.all(count, scratch), scratch);
                search.narrow(Comparison.EQUAL, probes.slice(start, count, scratch), KeySearch.OnNull.NONE);
                for (int probe = 0; probe < count; probe++) {
                    sum += search.start(probe);
                }
                scratch.reset();
            }
        }
        return sum;
    }

    private long plain() {
        boolean isText = keys.type() == PrimitiveType.VARCHAR;
        long values = keys.address();
        long sum = 0;
        for (int probe = 0; probe < probes.size(); probe++) {
            long sought = probes.address(probe);
            int low = 0;
            for (int high = keys.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (isText
                        ? Views.compare(values + 16L * middle, sought) < 0
                        : Raw.getLong(values + 8L * middle) < Raw.getLong(sought)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            sum += low;
        }
        return sum;
    }

    private static FlatColumn column(Type type, long[] numbers, Scratch memory) {
        Output out = new Output(FlatColumn.allocate(type, numbers.length, memory), memory);
        for (int row = 0; row < numbers.length; row++) {
            out.moveTo(row);
            if (type == PrimitiveType.BIGINT) {
                out.integer(numbers[row]);
            } else {
                out.string((PREFIX + numbers[row]).getBytes(StandardCharsets.UTF_8));
            }
        }
        return out.finish(null, List.of());
    }
}
