package dev.gatun.join;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.index.Bound;
import dev.gatun.join.index.JoinBound;
import dev.gatun.join.index.JoinTable;
import dev.gatun.join.index.RightSide;
import dev.gatun.memory.Scratch;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.pipeline.Append;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.CollectSink;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.profile.Meter;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A join as pipelines: one collects the right side, one indexes it, and the left side's own probes it.
 *
 * <p>A key or a bound that is not a column is computed as one more, after those of its side. Conditions see a <em>pair
 * batch</em>: the left columns, the right ones, the right side's computed keys, and then the left's.
 */
public final class Join {
    final JoinKind kind;
    final List<Type> leftTypes;
    final List<Type> rightTypes;
    final List<Integer> leftKeys;

    private final List<JoinKey> keys;
    private final List<Expression> conditions;
    private final List<Expression> leftColumns;
    private final RightSide side;
    private final Pipeline<Collected> collect;
    private final List<Pipeline<?>> built;

    /** @param sorted a hint that the rows come in the order of the one key */
    public record Left(List<Type> types, boolean sorted) {}

    /** @param meter measures the collecting and indexing */
    public record Right(List<Type> types, Flow rows, Meter meter) {}

    public Join(
            JoinKind kind,
            Left left,
            Right right,
            List<JoinKey> keys,
            List<JoinBound> bounds,
            List<Expression> conditions) {
        this.kind = kind;
        this.leftTypes = left.types();
        this.rightTypes = right.types();
        this.keys = keys;
        this.conditions = conditions;
        this.leftColumns = inputs(leftTypes);
        this.leftKeys = keys.stream().map(key -> place(key.left(), leftColumns)).toList();
        List<Expression> rightColumns = inputs(rightTypes);
        List<Integer> rightKeys =
                keys.stream().map(key -> place(key.right(), rightColumns)).toList();
        List<Bound> placed = bounds.stream()
                .map(bound -> new Bound(bound, place(bound.right(), rightColumns), place(bound.left(), leftColumns)))
                .toList();
        this.side = new RightSide(
                rightColumns.stream().map(Expression::type).toList(),
                rightKeys,
                keys.stream().map(key -> key.nulls() == JoinKey.Nulls.EQUAL).toList(),
                placed,
                !kind.keepsUnmatchedLeft(),
                marksRight(),
                left.sorted());
        this.collect = extend(right.rows(), rightColumns, rightTypes)
                .into(right.meter().of(new CollectSink()), Pipeline.Delivery.UNORDERED);
        Flow indexing = right.meter().of(Flow.of(new Indexing(right.meter())));
        this.built = List.of(collect, indexing.into(new BatchSink(), Pipeline.Delivery.UNORDERED));
    }

    /** The join's rows, given those of its left side. */
    public Flow probedBy(Flow left) {
        Flow probed = extend(left, leftColumns, leftTypes).then(new Probing());
        return marksRight() ? Flow.of(new Append(List.of(probed, new MarkedRows(this)))) : probed;
    }

    /** The pipelines that build the right side. */
    public List<Pipeline<?>> waitsFor() {
        return built;
    }

    JoinTable table(Run run) {
        return run.product(collect, parts -> new JoinTable(side, parts, run.memory()));
    }

    boolean marksRight() {
        return kind.keepsUnmatchedRight() || kind == JoinKind.RIGHT_SEMI;
    }

    boolean isNullAware() {
        return keys.size() == 1 && keys.getFirst().nulls() == JoinKey.Nulls.UNKNOWN;
    }

    int pairWidth() {
        return leftColumns.size() + side.types().size();
    }

    /** The column of the left batch that a column of the pair batch is, or a negative number. */
    int leftColumn(int pairColumn) {
        int rightEnd = leftTypes.size() + side.types().size();
        return pairColumn < leftTypes.size()
                ? pairColumn
                : pairColumn < rightEnd ? -1 : pairColumn - side.types().size();
    }

    /** What a pair must pass. Unless the index is exact, that starts with the keys. */
    List<Expression> pairTests(boolean exact) {
        List<Expression> tests = new ArrayList<>();
        for (int key = 0; !exact && key < keys.size(); key++) {
            Type type = keys.get(key).right().type();
            int column = leftKeys.get(key);
            Expression left = new Expression.Input(
                    column < leftTypes.size() ? column : column + side.types().size(), type);
            Expression right =
                    new Expression.Input(leftTypes.size() + side.keys().get(key), type);
            Expression equal = new Expression.Compare(Comparison.EQUAL, left, right);
            Expression bothNull =
                    new Expression.And(List.of(new Expression.IsNull(left), new Expression.IsNull(right)));
            tests.add(side.nullsMatch().get(key) ? new Expression.Or(List.of(equal, bothNull)) : equal);
        }
        tests.addAll(conditions);
        return tests;
    }

    private static List<Expression> inputs(List<Type> types) {
        List<Expression> inputs = new ArrayList<>();
        types.forEach(type -> inputs.add(new Expression.Input(inputs.size(), type)));
        return inputs;
    }

    private static int place(Expression key, List<Expression> columns) {
        if (key instanceof Expression.Input input) {
            return input.column();
        }
        if (!columns.contains(key)) {
            columns.add(key);
        }
        return columns.indexOf(key);
    }

    private static Flow extend(Flow flow, List<Expression> columns, List<Type> own) {
        return columns.size() == own.size() ? flow : flow.then(new ProjectOperator(columns));
    }

    private final class Indexing implements Source {
        private final Meter meter;

        Indexing(Meter meter) {
            this.meter = meter;
        }

        @Override
        public List<Pipeline<?>> waitsFor() {
            return List.of(collect);
        }

        @Override
        public Scan begin(Run run) {
            return new Append(table(run).phases(run, meter)).begin(run);
        }
    }

    private final class Probing implements Operator {
        @Override
        public List<Pipeline<?>> waitsFor() {
            return built;
        }

        @Override
        public boolean dropsEveryRow(Run run) {
            return !kind.keepsUnmatchedLeft() && table(run).size() == 0;
        }

        @Override
        public Local open(Run run, Scratch lasting) {
            return new JoinProbe(Join.this, table(run), run.batchRows(), lasting);
        }
    }
}
