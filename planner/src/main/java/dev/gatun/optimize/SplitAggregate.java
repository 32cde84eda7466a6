package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.NullRejection;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Totals;
import dev.gatun.type.Lane;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An aggregate over a join, as a partial aggregate of one side, the <em>facts</em>, and the totals over the join. */
final class SplitAggregate {
    /** The share of a call that is computed below the join, and the call above it, given that result. */
    private record Part(AggregateCall partial, Function<Expression, AggregateCall> total) {}

    private final LogicalPlan.Aggregate aggregate;
    private final LogicalPlan.Join join;
    private final boolean onRight;
    private final LogicalPlan facts;
    private final int firstFact;
    private final int endOfFacts;
    private final boolean isPadded;

    /** The join's columns that are read above the partial aggregate. */
    private final BitSet read = new BitSet();

    private final List<Part> parts = new ArrayList<>();
    private LogicalPlan.@Nullable Aggregate partial;

    private SplitAggregate(LogicalPlan.Aggregate aggregate, LogicalPlan.Join join, boolean onRight) {
        this.aggregate = aggregate;
        this.join = join;
        this.onRight = onRight;
        this.facts = onRight ? join.right() : join.left();
        this.firstFact = onRight ? Trees.width(join.left()) : 0;
        this.endOfFacts = firstFact + Trees.width(facts);
        this.isPadded = onRight ? join.kind().keepsUnmatchedLeft() : join.kind().keepsUnmatchedRight();
    }

    /** Null if the aggregate cannot be split so. */
    static @Nullable SplitAggregate of(LogicalPlan.Aggregate aggregate, LogicalPlan.Join join, boolean onRight) {
        if (join.keys().isEmpty()
                || !EnumSet.of(JoinKind.INNER, JoinKind.LEFT, JoinKind.RIGHT, JoinKind.FULL)
                        .contains(join.kind())
                || Plans.concat(Expressions.of(aggregate), Expressions.of(join)).stream()
                        .anyMatch(Expression::isVolatile)) {
            return null;
        }
        SplitAggregate split = new SplitAggregate(aggregate, join, onRight);
        return split.divide() ? split : null;
    }

    LogicalPlan.Aggregate partial() {
        return requireNonNull(partial);
    }

    /** The whole aggregate, given a plan with the rows of {@link #partial}. */
    LogicalPlan over(LogicalPlan groups) {
        int growth = Trees.width(groups) - (endOfFacts - firstFact);
        IntUnaryOperator inGroups =
                column -> read.get(firstFact, firstFact + column).cardinality();
        IntUnaryOperator places = column -> column < firstFact
                ? column
                : column < endOfFacts ? firstFact + inGroups.applyAsInt(column - firstFact) : column + growth;
        LogicalPlan joined = new LogicalPlan.Join(
                join.kind(),
                onRight ? join.left() : groups,
                onRight ? groups : join.right(),
                Expressions.map(
                        join.keys(),
                        key -> onRight
                                ? new JoinKey(key.left(), Columns.renumber(key.right(), inGroups), key.nulls())
                                : new JoinKey(Columns.renumber(key.left(), inGroups), key.right(), key.nulls())),
                Expressions.map(join.conditions(), condition -> Columns.renumber(condition, places)));

        // Until it is renumbered with the rest, a partial result is numbered past the join's columns.
        int width = Trees.width(join);
        int firstResult = firstFact + partial().keys().size();
        UnaryOperator<Expression> moved = value -> Columns.renumber(
                value, column -> column < width ? places.applyAsInt(column) : column - width + firstResult);
        List<AggregateCall> totals = Expressions.map(
                parts,
                part -> part.total()
                        .apply(new Expression.Input(
                                width + partial().calls().indexOf(part.partial()),
                                part.partial().type()))
                        .map(moved));
        return Totals.as(
                aggregate.calls(), new LogicalPlan.Aggregate(joined, Expressions.map(aggregate.keys(), moved), totals));
    }

    private boolean divide() {
        for (AggregateCall call : aggregate.calls()) {
            Part part = part(call);
            if (part == null) {
                return false;
            }
            parts.add(part);
        }
        aggregate.keys().forEach(key -> Columns.add(key, read));
        join.conditions().forEach(condition -> Columns.add(condition, read));
        join.keys().forEach(key -> Columns.add(Columns.shift(onRight ? key.right() : key.left(), firstFact), read));
        List<Expression> keys = read.get(firstFact, endOfFacts).stream()
                .mapToObj(Plans.columns(facts)::get)
                .toList();
        partial = new LogicalPlan.Aggregate(
                facts, keys, parts.stream().map(Part::partial).distinct().toList());
        return !keys.isEmpty() && keys.stream().allMatch(Expressions::equalMeansSame);
    }

    private @Nullable Part part(AggregateCall call) {
        AggregateFunction merging = call.ofPartialResults();
        if (merging == null) {
            return null;
        }
        boolean isCount = BasicAggregate.isCount(call.function());
        Expression filter = call.filter();
        List<Expression> arguments = call.arguments();
        UnaryOperator<Expression> wrap = UnaryOperator.identity();
        if (!isCount
                && merging instanceof BasicAggregate
                && arguments.getFirst() instanceof Expression.Case choice
                && isPivot(choice)) {
            Columns.add(choice.conditions().getFirst(), read);
            arguments = choice.results();
            wrap = result -> new Expression.Case(
                    choice.conditions(),
                    List.of(result),
                    new Casts(ZoneOffset.UTC).cast(choice.otherwise(), result.type()));
        } else if (isCount && isPadded) {
            // A padded row is one row, and one null.
            wrap = result ->
                    new Expression.Coalesce(List.of(result, new Expression.Literal(Value.of(result.type(), 1))));
        }
        if (!arguments.stream().allMatch(this::splits)) {
            return null;
        }
        if (filter != null) {
            Columns.add(filter, read);
        }
        UnaryOperator<Expression> argument = wrap;
        return new Part(
                new AggregateCall(
                        call.function(),
                        Expressions.map(arguments, value -> Columns.shift(value, -firstFact)),
                        null,
                        List.of()),
                result -> new AggregateCall(merging, List.of(argument.apply(result)), filter, List.of()));
    }

    /** Whether it is a value where the other side says so, and elsewhere null or a zero, which add nothing. */
    private boolean isPivot(Expression.Case choice) {
        return choice.conditions().size() == 1
                && !Columns.areWithin(Columns.of(choice), firstFact, endOfFacts)
                && choice.otherwise() instanceof Expression.Literal(Value otherwise)
                && (otherwise instanceof Value.Null
                        || (otherwise instanceof Value.Integral number
                                && number.bits().signum() == 0));
    }

    /** The argument will meet rows that have no match, and no padded ones. A partial sum must not overflow. */
    private boolean splits(Expression argument) {
        return Columns.areWithin(Columns.of(argument), firstFact, endOfFacts)
                && !argument.canFail()
                && argument.type().lane() != Lane.INT128
                && (!isPadded || !NullRejection.nulling(argument).isEmpty());
    }
}
