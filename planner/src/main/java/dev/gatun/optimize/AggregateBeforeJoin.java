package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.estimate.Estimator;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.NullRejection;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.Lane;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a join is grouped by one side's columns and only the other's are aggregated, groups that other side by its
 * join keys first. The aggregate above then adds up the partial results, so the answer never rests on an estimate.
 * This is the eager aggregation of Yan and Larson.
 */
final class AggregateBeforeJoin {
    private static final int LEAST_ROWS_PER_GROUP = 4;

    private final LogicalPlan.Aggregate aggregate;
    private final LogicalPlan.Join join;
    private final boolean onRight;
    private final LogicalPlan facts;
    private final int firstFact;

    private AggregateBeforeJoin(LogicalPlan.Aggregate aggregate, LogicalPlan.Join join, boolean onRight) {
        this.aggregate = aggregate;
        this.join = join;
        this.onRight = onRight;
        this.facts = onRight ? join.right() : join.left();
        this.firstFact = onRight ? Trees.width(join.left()) : 0;
    }

    static LogicalPlan apply(LogicalPlan plan) {
        if (plan instanceof LogicalPlan.Aggregate aggregate
                && aggregate.input() instanceof LogicalPlan.Join join
                && !join.keys().isEmpty()
                && join.conditions().isEmpty()) {
            for (boolean onRight : List.of(true, false)) {
                if (join.kind() == JoinKind.INNER || join.kind() == (onRight ? JoinKind.LEFT : JoinKind.RIGHT)) {
                    AggregateBeforeJoin rule = new AggregateBeforeJoin(aggregate, join, onRight);
                    if (rule.applies() && rule.pays()) {
                        return rule.rewritten();
                    }
                }
            }
        }
        return plan;
    }

    private boolean applies() {
        int end = firstFact + Trees.width(facts);
        return aggregate.keys().stream()
                        .allMatch(key -> !key.isVolatile()
                                && Columns.of(key).get(firstFact, end).isEmpty())
                && aggregate.calls().stream()
                        .allMatch(call -> call.ofPartialResults() != null
                                && call.filter() == null
                                && call.arguments().stream().allMatch(argument -> splits(argument, end)));
    }

    /** The argument will meet rows that have no match, and no padded ones. A partial sum must not overflow. */
    private boolean splits(Expression argument, int end) {
        return Columns.areWithin(Columns.of(argument), firstFact, end)
                && !argument.canFail()
                && argument.type().lane() != Lane.INT128
                && (join.kind() == JoinKind.INNER
                        || !NullRejection.nulling(argument).isEmpty());
    }

    /** The join must not be what thins the rows out, and must either multiply them or leave as many groups. */
    private boolean pays() {
        Estimator estimator = new Estimator();
        double rows = estimator.rows(facts);
        double joined = estimator.rows(join);
        double groups = estimator.rows(partial());
        return !estimator.of(join).isStream()
                && groups * LEAST_ROWS_PER_GROUP <= rows
                && joined * 2 >= rows
                && (joined >= rows * 2 || estimator.rows(aggregate) * 2 >= groups);
    }

    private LogicalPlan partial() {
        return new LogicalPlan.Aggregate(
                facts,
                Expressions.map(join.keys(), onRight ? JoinKey::right : JoinKey::left),
                Expressions.map(aggregate.calls(), call -> call.map(argument -> Columns.shift(argument, -firstFact))));
    }

    /** The grouped side always comes out on the right. */
    private LogicalPlan rewritten() {
        LogicalPlan other = onRight ? join.left() : join.right();
        List<JoinKey> keys = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            Expression grouped = new Expression.Input(keys.size(), key.left().type());
            keys.add(new JoinKey(onRight ? key.left() : key.right(), grouped, key.nulls()));
        }
        JoinKind kind = join.kind() == JoinKind.INNER ? JoinKind.INNER : JoinKind.LEFT;
        int firstOther = onRight ? 0 : Trees.width(facts);
        int firstPartial = Trees.width(other) + keys.size();
        List<AggregateCall> totals = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            totals.add(total(call, new Expression.Input(firstPartial + totals.size(), call.type())));
        }
        return withTypesRestored(new LogicalPlan.Aggregate(
                new LogicalPlan.Join(kind, other, partial(), keys, List.of()),
                Expressions.map(aggregate.keys(), key -> Columns.shift(key, -firstOther)),
                totals));
    }

    /** A padded row is one row, and one null. */
    private static AggregateCall total(AggregateCall call, Expression partial) {
        return new AggregateCall(requireNonNull(call.ofPartialResults()), isCount(call) ? orElse(partial, 1) : partial);
    }

    private LogicalPlan withTypesRestored(LogicalPlan totals) {
        List<Expression> columns = Plans.columns(totals);
        int column = aggregate.keys().size();
        for (AggregateCall call : aggregate.calls()) {
            if (isCount(call)) {
                Expression count = new Casts(ZoneOffset.UTC).cast(columns.get(column), call.type());
                columns.set(column, aggregate.keys().isEmpty() ? orElse(count, 0) : count);
            }
            column++;
        }
        return new LogicalPlan.Project(totals, columns, aggregate.schema().names());
    }

    private static boolean isCount(AggregateCall call) {
        return BasicAggregate.isCount(call.function());
    }

    private static Expression orElse(Expression count, long otherwise) {
        return new Expression.Coalesce(List.of(count, new Expression.Literal(Value.of(count.type(), otherwise))));
    }
}
