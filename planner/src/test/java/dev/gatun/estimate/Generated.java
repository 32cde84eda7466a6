package dev.gatun.estimate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.key.Hashing;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Source;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A table of BIGINTs computed from the row number, which can be sampled but not scanned; and plans over such. */
public final class Generated implements TableSource {
    /** Stands for null. */
    public static final long NULL = Long.MIN_VALUE;

    private final String name;
    private final Schema schema;
    private final Optional<Statistics> statistics;
    private int uses;

    /** @param rows negative for a stream */
    private Generated(String name, long rows, List<LongUnaryOperator> columns) {
        this.name = name;
        this.schema = new Schema(IntStream.range(0, columns.size())
                .mapToObj(column -> new Field(name + column, PrimitiveType.BIGINT))
                .toList());
        TableSample.Blocks blocks = (column, _) -> List.of(new Block(rows, columns.get(column)));
        this.statistics = rows < 0
                ? Optional.empty()
                : Optional.of(new TableSample(schema, rows, blocks, new MemoryPool(1 << 24)));
    }

    public static LogicalPlan.Scan table(String name, long rows, LongUnaryOperator... columns) {
        return LogicalPlan.Scan.of(new Generated(name, rows, List.of(columns)));
    }

    public static LogicalPlan.Scan stream(String name) {
        return table(name, -1, key());
    }

    public static LongUnaryOperator key() {
        return row -> row;
    }

    /** Values below {@code count} in no order, and independent of those with another count. */
    public static LongUnaryOperator scattered(long count) {
        return row -> new SplittableRandom(Hashing.mix(count, row << 24)).nextLong(count);
    }

    public static Expression column(int index) {
        return new Expression.Input(index, PrimitiveType.BIGINT);
    }

    public static Expression below(int column, long bound) {
        return new Expression.InRange(column(column), Long.MIN_VALUE, bound - 1);
    }

    public static LogicalPlan filter(LogicalPlan input, Expression... terms) {
        return new LogicalPlan.Filter(input, terms.length == 1 ? terms[0] : new Expression.And(List.of(terms)));
    }

    /** @param keys a left column and then a right one, for each key */
    public static LogicalPlan join(JoinKind kind, LogicalPlan left, LogicalPlan right, int... keys) {
        List<JoinKey> pairs = IntStream.range(0, keys.length / 2)
                .mapToObj(key -> new JoinKey(column(keys[2 * key]), column(keys[2 * key + 1])))
                .toList();
        return new LogicalPlan.Join(kind, left, right, pairs, List.of());
    }

    /** The key, and the sum of a column. */
    public static LogicalPlan sumBy(LogicalPlan input, int key, int summed) {
        return new LogicalPlan.Aggregate(
                input, List.of(column(key)), List.of(new AggregateCall(BasicAggregate.SUM, column(summed))));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Source scan(List<Integer> columns) {
        throw new AssertionError("planning must not scan " + name);
    }

    @Override
    public Optional<Statistics> statistics() {
        uses++;
        return statistics;
    }

    /** How often its statistics were asked for. */
    public int uses() {
        return uses;
    }

    @Override
    public String toString() {
        return name;
    }

    record Block(long rows, LongUnaryOperator values) implements RowBlock {
        @Override
        public long bytes() {
            return Long.BYTES * rows;
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            Type type = PrimitiveType.BIGINT;
            List<Value> cells = LongStream.range(offset, offset + count)
                    .map(values)
                    .mapToObj(value -> value == NULL ? new Value.Null(type) : Value.of(type, value))
                    .toList();
            return Batch.of(List.of(Values.toColumn(type, cells, scratch)), Selection.all(count, scratch), scratch);
        }
    }
}
