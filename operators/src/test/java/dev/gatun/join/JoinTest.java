package dev.gatun.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.operator.EarlyJoinTests;
import dev.gatun.operator.FilterOperator;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.profile.Meter;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of join and index against a plain loop. A row is two keys and a number, each a Long or null. */
class JoinTest {
    /** Chosen so that each index, and each coder, is used. */
    enum Keys {
        NONE(0, PrimitiveType.INTEGER, 1),
        DENSE(1, PrimitiveType.INTEGER, 1),
        SPARSE(1, PrimitiveType.BIGINT, 0x0101_0101_0101_0101L),
        SORTED(1, PrimitiveType.BIGINT, 1_000_003),
        PACKED(2, PrimitiveType.INTEGER, 3),
        TOO_WIDE_TO_PACK(2, PrimitiveType.BIGINT, 1L << 44),
        TEXT(2, PrimitiveType.VARCHAR, 1_000_000_007_000L),
        DOUBLE(1, PrimitiveType.DOUBLE, 1);

        final int count;
        final PrimitiveType type;
        final long step;

        Keys(int count, PrimitiveType type, long step) {
            this.count = count;
            this.type = type;
            this.step = step;
        }
    }

    record Case(JoinKind kind, Keys keys, JoinKey.Nulls nulls, boolean residual) {}

    @ParameterizedTest
    @EnumSource(JoinKind.class)
    void smallInputs(JoinKind kind) {
        Random random = new Random(kind.name().hashCode());
        for (int round = 0; round < 120; round++) {
            Keys keys = Keys.values()[round % Keys.values().length];
            boolean residual = random.nextBoolean();
            boolean mayBeUnknown = keys.count == 1 && !residual && (kind == JoinKind.MARK || kind == JoinKind.ANTI);
            JoinKey.Nulls nulls = JoinKey.Nulls.values()[random.nextInt(mayBeUnknown ? 3 : 2)];
            int distinct = List.of(1, 6, 100, 2000).get(random.nextInt(4));
            check(
                    new Case(kind, keys, nulls, residual),
                    rows(random, keys, List.of(0, 3, 70, 300).get(random.nextInt(4)), distinct),
                    rows(random, keys, List.of(0, 1, 2, 40).get(random.nextInt(4)), distinct),
                    1 + random.nextInt(4),
                    List.of(3, 64, 8192).get(random.nextInt(3)));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DENSE", "SPARSE", "SORTED", "TEXT"})
    void aBuildOfSeveralPartitions(Keys keys) {
        Random random = new Random(keys.name().hashCode());
        check(
                new Case(JoinKind.FULL, keys, JoinKey.Nulls.DIFFER, true),
                rows(random, keys, 20_000, 50_000),
                rows(random, keys, 70_000, 50_000),
                3,
                1000);
    }

    private static List<List<Long>> rows(Random random, Keys keys, int count, int distinct) {
        double nullShare = keys == Keys.SORTED || random.nextBoolean() ? 0 : 0.1;
        List<List<Long>> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            Long first = random.nextDouble() < nullShare ? null : (random.nextInt(distinct) - 3L) * keys.step;
            Long second = random.nextDouble() < nullShare ? null : random.nextInt(2) * keys.step;
            rows.add(Arrays.asList(first, second, random.nextDouble() < nullShare ? null : random.nextLong(100)));
        }
        if (keys == Keys.SORTED) {
            rows.sort(Comparator.comparing(List::getFirst));
        }
        return rows;
    }

    private static void check(Case test, List<List<Long>> left, List<List<Long>> right, int threads, int batchRows) {
        List<List<Long>> expected = expected(test, left, right);
        try (WorkerPool workers = new WorkerPool(threads);
                MemoryPool pool = new MemoryPool(1 << 30)) {
            Resources resources = new Resources(workers, pool, batchRows);
            if (expected == null) {
                assertThatThrownBy(() -> run(test, left, right, resources)).hasMessageContaining("more than one row");
            } else {
                assertThat(counts(run(test, left, right, resources)))
                        .as("%s", test)
                        .isEqualTo(counts(expected));
            }
            assertThat(pool.usedBytes()).isZero();
        }
    }

    private static Map<List<Long>, Long> counts(List<List<Long>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    /** Null if the join must fail. */
    private static List<List<Long>> expected(Case test, List<List<Long>> left, List<List<Long>> right) {
        JoinKind kind = test.kind();
        Map<List<Long>, List<Integer>> byKey = IntStream.range(0, right.size())
                .boxed()
                .collect(Collectors.groupingBy(row -> right.get(row).subList(0, test.keys().count)));
        List<Long> padding = Collections.nCopies(3, null);
        List<List<Long>> rows = new ArrayList<>();
        BitSet matchedRight = new BitSet();
        for (List<Long> row : left) {
            List<Long> key = row.subList(0, test.keys().count);
            List<Integer> matches = byKey.getOrDefault(key, List.of()).stream()
                    .filter(_ -> test.nulls() == JoinKey.Nulls.EQUAL || !key.contains(null))
                    .filter(other -> !test.residual()
                            || isLess(row.get(2), right.get(other).get(2)))
                    .toList();
            matches.forEach(matchedRight::set);
            boolean unknown = test.nulls() == JoinKey.Nulls.UNKNOWN
                    && matches.isEmpty()
                    && !right.isEmpty()
                    && (key.contains(null) || byKey.containsKey(Collections.singletonList(null)));
            if (kind == JoinKind.SINGLE && matches.size() > 1) {
                return null;
            } else if (kind == JoinKind.MARK) {
                rows.add(concat(row, Collections.singletonList(unknown ? null : matches.isEmpty() ? 0L : (Long) 1L)));
            } else if (!kind.givesRightColumns()) {
                if (!unknown && matches.isEmpty() == (kind == JoinKind.ANTI)) {
                    rows.add(row);
                }
            } else if (kind.givesLeftColumns()) {
                matches.forEach(other -> rows.add(concat(row, right.get(other))));
                if (matches.isEmpty() && kind.keepsUnmatchedLeft()) {
                    rows.add(concat(row, padding));
                }
            }
        }
        for (int row = 0; row < right.size(); row++) {
            if (matchedRight.get(row) ? kind == JoinKind.RIGHT_SEMI : kind.keepsUnmatchedRight()) {
                rows.add(kind.givesLeftColumns() ? concat(padding, right.get(row)) : right.get(row));
            }
        }
        return rows;
    }

    private static boolean isLess(Long left, Long right) {
        return left != null && right != null && left < right;
    }

    private static List<Long> concat(List<Long> first, List<Long> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static List<List<Long>> run(Case test, List<List<Long>> left, List<List<Long>> right, Resources resources) {
        Type type = test.keys().type;
        List<Type> types = List.of(type, type, PrimitiveType.BIGINT);
        List<JoinKey> keys = IntStream.range(0, test.keys().count)
                .mapToObj(key -> new JoinKey(key(key, type), key(key, type), test.nulls()))
                .toList();
        Expression less = new Expression.Compare(
                Comparison.LESS, new Expression.Input(2, types.get(2)), new Expression.Input(5, types.get(2)));
        Join join = new Join(
                test.kind(),
                new Join.Left(types, test.keys() == Keys.SORTED),
                new Join.Right(types, scan(types, right), Meter.OFF),
                keys,
                List.of(),
                test.residual() ? List.of(less) : List.of());
        List<EarlyJoinTests.Test> early = IntStream.range(0, test.kind().keepsUnmatchedLeft() ? 0 : keys.size())
                .mapToObj(key -> new EarlyJoinTests.Test(key, new JoinFilter(join, key)))
                .toList();
        Flow joined = join.probedBy(scan(types, left).then(new FilterOperator(List.of(), early)));
        List<List<Long>> rows = new ArrayList<>();
        try (Results<DenseBatch> results =
                Results.start(resources, joined.into(new BatchSink(), Pipeline.Delivery.ORDERED), null)) {
            for (DenseBatch batch = results.next(); batch != null; batch = results.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    int at = row;
                    rows.add(batch.columns().stream()
                            .map(column -> number(Values.read(column, at)))
                            .toList());
                }
                batch.release();
            }
        }
        return rows;
    }

    /** The second key is computed, and so is not among the columns. */
    private static Expression key(int key, Type type) {
        Expression column = new Expression.Input(key, type);
        return key == 0 ? column : new Expression.Coalesce(List.of(column, column));
    }

    private static Flow scan(List<Type> types, List<List<Long>> rows) {
        RowBlock block = new RowBlock() {
            @Override
            public long rows() {
                return rows.size();
            }

            @Override
            public long bytes() {
                return 8 * rows();
            }

            @Override
            public Batch read(long offset, int count, Scratch scratch) {
                List<List<Long>> part = rows.subList((int) offset, (int) offset + count);
                Batch.Loader loader = (column, _, _) -> Values.toColumn(
                        types.get(column),
                        part.stream()
                                .map(row -> value(types.get(column), row.get(column)))
                                .toList(),
                        scratch);
                return new Batch(types.size(), Selection.all(count, scratch), loader, scratch);
            }
        };
        return Flow.of(run -> BlockScan.of(run, List.of(block), () -> {}));
    }

    private static Value value(Type type, Long number) {
        if (number == null) {
            return new Value.Null(type);
        }
        return switch (type.lane()) {
            case VIEW -> Value.of(number.toString());
            case DOUBLE -> new Value.Floating(type, number);
            default -> Value.of(type, number);
        };
    }

    private static Long number(Value value) {
        return switch (value) {
            case Value.Null _ -> null;
            case Value.Integral integral -> (Long) integral.bits().longValueExact();
            case Value.Floating floating -> (Long) (long) floating.number();
            case Value.Bytes text -> Long.valueOf(text.text());
        };
    }
}
