package dev.gatun.plan;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.key.SortKey;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.window.WindowCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A resolved, typed plan. An expression's columns are positions in the schema of its node's input. */
public sealed interface LogicalPlan {
    Schema schema();

    List<LogicalPlan> inputs();

    /** The same node over other inputs with the same schemas. */
    LogicalPlan withInputs(List<LogicalPlan> inputs);

    /** A node without inputs. */
    sealed interface Leaf extends LogicalPlan {
        @Override
        default List<LogicalPlan> inputs() {
            return List.of();
        }

        @Override
        default LogicalPlan withInputs(List<LogicalPlan> inputs) {
            return this;
        }
    }

    /** A node with one input, whose schema it keeps unless it says otherwise. */
    sealed interface Unary extends LogicalPlan {
        LogicalPlan input();

        LogicalPlan withInput(LogicalPlan input);

        @Override
        default Schema schema() {
            return input().schema();
        }

        @Override
        default List<LogicalPlan> inputs() {
            return List.of(input());
        }

        @Override
        default LogicalPlan withInputs(List<LogicalPlan> inputs) {
            return withInput(inputs.getFirst());
        }
    }

    record Scan(TableSource table, List<Integer> columns) implements Leaf {
        public static Scan of(TableSource table) {
            return new Scan(
                    table, IntStream.range(0, table.schema().size()).boxed().toList());
        }

        @Override
        public Schema schema() {
            return table.schema().select(columns);
        }
    }

    /** Rows of expressions without inputs, each of its column's type. A SELECT without FROM reads one empty row. */
    record Rows(Schema schema, List<List<Expression>> rows) implements Leaf {}

    record Filter(LogicalPlan input, Expression condition) implements Unary {
        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Filter(newInput, condition);
        }
    }

    record Project(LogicalPlan input, List<Expression> expressions, List<String> names) implements Unary {
        @Override
        public Schema schema() {
            Field[] fields = new Field[names.size()];
            Arrays.setAll(
                    fields,
                    index -> new Field(names.get(index), expressions.get(index).type()));
            return Schema.of(fields);
        }

        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Project(newInput, expressions, names);
        }
    }

    /** Gives the keys and then the calls, under names that are not for users. Without keys, exactly one row. */
    record Aggregate(LogicalPlan input, List<Expression> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public Schema schema() {
            List<Field> fields = new ArrayList<>();
            keys.forEach(key -> fields.add(new Field("#" + fields.size(), key.type())));
            calls.forEach(call -> fields.add(new Field("#" + fields.size(), call.type())));
            return new Schema(fields);
        }

        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Aggregate(newInput, keys, calls);
        }
    }

    record Sort(LogicalPlan input, List<SortKey> keys) implements Unary {
        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Sort(newInput, keys);
        }
    }

    /** @param count {@code Long.MAX_VALUE} for no limit */
    record Limit(LogicalPlan input, long offset, long count) implements Unary {
        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Limit(newInput, offset, count);
        }
    }

    /**
     * Of the rows with equal {@code keys}, of which there is at least one, taken in {@code order}: skips
     * {@code offset} and keeps {@code count}. Nulls are equal. The result is in no particular order.
     */
    record LimitPerKey(LogicalPlan input, List<Integer> keys, List<SortKey> order, long offset, long count)
            implements Unary {
        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new LimitPerKey(newInput, keys, order, offset, count);
        }
    }

    /**
     * Gives the input's columns, and then each call over the rows with equal {@code partition} columns, taken in
     * {@code order}. Nulls are equal. Rows keep their order only if there is neither a partition nor an order.
     */
    record Window(LogicalPlan input, List<Integer> partition, List<SortKey> order, List<WindowCall> calls)
            implements Unary {
        @Override
        public Schema schema() {
            List<Field> fields = new ArrayList<>(input.schema().fields());
            calls.forEach(call -> fields.add(new Field("#" + fields.size(), call.type())));
            return new Schema(fields);
        }

        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Window(newInput, partition, order, calls);
        }
    }

    /**
     * Repeats each row for the elements of some of its lists, side by side, in order. Gives the input's columns, an
     * element of each list, and its position.
     *
     * @param outer if present, a condition on those columns; a row for which it is never true comes once, with nulls
     */
    record Unnest(
            LogicalPlan input,
            List<Integer> lists,
            @Nullable Expression outer) implements Unary {
        @Override
        public Schema schema() {
            List<Field> fields = new ArrayList<>(input.schema().fields());
            lists.forEach(list -> fields.add(
                    new Field("#element", ((ListType) fields.get(list).type()).element())));
            fields.add(new Field("#position", PrimitiveType.BIGINT));
            return new Schema(fields);
        }

        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Unnest(newInput, lists, outer);
        }
    }

    /** Gives each row as often as its column {@code times} says: a BIGINT that is at least 1. */
    record Repeat(LogicalPlan input, int times) implements Unary {
        @Override
        public LogicalPlan withInput(LogicalPlan newInput) {
            return new Repeat(newInput, times);
        }
    }

    /**
     * The rows of {@code anchor}, and then those of {@code step} again and again, until it gives none. Each time,
     * {@code table} holds the rows that came last. All three have the same types.
     *
     * @param distinct whether a row that has come before is dropped
     */
    record Recursive(WorkingTable table, LogicalPlan anchor, LogicalPlan step, boolean distinct)
            implements LogicalPlan {
        @Override
        public Schema schema() {
            return table.schema();
        }

        @Override
        public List<LogicalPlan> inputs() {
            return List.of(anchor, step);
        }

        @Override
        public LogicalPlan withInputs(List<LogicalPlan> inputs) {
            return new Recursive(table, inputs.get(0), inputs.get(1), distinct);
        }
    }

    /** The stable merge of inputs that have the same types and are each sorted by {@code keys}, or else fail. */
    record Merge(List<LogicalPlan> inputs, List<SortKey> keys) implements LogicalPlan {
        @Override
        public Schema schema() {
            return inputs.getFirst().schema();
        }

        @Override
        public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
            return new Merge(newInputs, keys);
        }
    }

    /**
     * The right input is collected and indexed, and the left streams past it. Gives the left columns and then the
     * right ones, or the mark, as far as {@code kind} gives them; in no particular order of rows.
     *
     * @param conditions over the left columns and then the right ones. Each sees only the pairs with equal keys that
     *     passed those before it
     */
    record Join(JoinKind kind, LogicalPlan left, LogicalPlan right, List<JoinKey> keys, List<Expression> conditions)
            implements LogicalPlan {
        @Override
        public Schema schema() {
            List<Field> fields = new ArrayList<>();
            if (kind.givesLeftColumns()) {
                fields.addAll(left.schema().fields());
            }
            if (kind.givesRightColumns()) {
                fields.addAll(right.schema().fields());
            }
            if (kind == JoinKind.MARK) {
                fields.add(new Field("#mark", PrimitiveType.BOOLEAN));
            }
            return new Schema(fields);
        }

        @Override
        public List<LogicalPlan> inputs() {
            return List.of(left, right);
        }

        @Override
        public LogicalPlan withInputs(List<LogicalPlan> inputs) {
            return new Join(kind, inputs.get(0), inputs.get(1), keys, conditions);
        }
    }

    /** The rows of each input in turn. All have the same types. */
    record Union(List<LogicalPlan> inputs) implements LogicalPlan {
        @Override
        public Schema schema() {
            return inputs.getFirst().schema();
        }

        @Override
        public LogicalPlan withInputs(List<LogicalPlan> newInputs) {
            return new Union(newInputs);
        }
    }

    /** Reads some columns of a plan that is computed once, however many of these name it. Rows keep their order. */
    record Shared(SharedPlan shared, List<Integer> columns) implements Leaf {
        public static Shared of(SharedPlan shared) {
            return new Shared(
                    shared, IntStream.range(0, shared.schema().size()).boxed().toList());
        }

        @Override
        public Schema schema() {
            return shared.schema().select(columns);
        }
    }
}
