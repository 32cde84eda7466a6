package dev.gatun.resolve;

import dev.gatun.decorrelate.Variables;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKind;
import dev.gatun.key.SortKey;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import dev.gatun.window.WindowCall;
import dev.gatun.window.WindowFrame;
import dev.gatun.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An ASOF join as a range join. A window gives each right row the value of the next one with its keys, and so the
 * interval in which it is the nearest. Every rule for joins and windows then holds for it.
 */
final class AsOf {
    private final int leftWidth;
    private final List<Expression> leftValues = new ArrayList<>();
    private final List<Expression> rightValues = new ArrayList<>();
    private final @Nullable Position position;
    private @Nullable Comparison inequality;

    private AsOf(int leftWidth, @Nullable Position position) {
        this.leftWidth = leftWidth;
        this.position = position;
    }

    /** Gives the columns that a plain join of this kind does. */
    static LogicalPlan join(
            JoinKind kind,
            LogicalPlan left,
            LogicalPlan right,
            List<Expression> conditions,
            @Nullable Position position) {
        AsOf asOf = new AsOf(left.schema().size(), position);
        Conditions.conjuncts(conditions).forEach(asOf::add);
        return asOf.plan(kind, left, right);
    }

    /** A condition on one side is a key too, which the other side's rows all have as true. */
    private void add(Expression condition) {
        Expression always = new Expression.Literal(Value.TRUE);
        if (condition.isVolatile() || Variables.readsSubquery(condition)) {
            throw Errors.unsupported(position, "a subquery or a volatile function in an ASOF condition");
        } else if (!readsRight(condition)) {
            add(Comparison.EQUAL, condition, always);
        } else if (!readsLeft(condition)) {
            add(Comparison.EQUAL, always, condition);
        } else if (condition instanceof Expression.Compare(Comparison comparison, Expression first, Expression second)
                && comparison != Comparison.NOT_EQUAL
                && !(readsLeft(first) && readsRight(first))
                && !(readsLeft(second) && readsRight(second))) {
            boolean leftFirst = readsLeft(first);
            add(leftFirst ? comparison : comparison.mirrored(), leftFirst ? first : second, leftFirst ? second : first);
        } else {
            throw Errors.unsupported(
                    position, "an ASOF condition on both sides other than =, <, <=, > or >= between them");
        }
    }

    /** The inequality's operands go first. */
    private void add(Comparison comparison, Expression left, Expression right) {
        int place = leftValues.size();
        if (comparison != Comparison.EQUAL) {
            if (inequality != null) {
                throw needsOneInequality();
            }
            inequality = comparison;
            place = 0;
        }
        leftValues.add(place, left);
        rightValues.add(place, Variables.shift(right, -leftWidth));
    }

    private LogicalPlan plan(JoinKind kind, LogicalPlan left, LogicalPlan right) {
        if (inequality == null) {
            throw needsOneInequality();
        }
        int count = leftValues.size();
        int rightWidth = right.schema().size();
        List<Expression> lefts = Plans.columnsFor(leftValues, leftWidth);
        List<Expression> rights = Plans.columnsFor(rightValues, rightWidth);
        boolean backward = inequality == Comparison.GREATER || inequality == Comparison.GREATER_OR_EQUAL;
        LogicalPlan intervals = new LogicalPlan.Window(
                Plans.append(right, rightValues),
                IntStream.range(rightWidth + 1, rightWidth + count).boxed().toList(),
                List.of(new SortKey(rightWidth, !backward, false)),
                List.of(lead(rights.getFirst())));
        int rightStart = leftWidth + count;
        Expression next = new Expression.Input(
                rightStart + rightWidth + count, rights.getFirst().type());
        List<Expression> conditions = new ArrayList<>();
        for (int key = 1; key < count; key++) {
            conditions.add(new Expression.Compare(
                    Comparison.EQUAL, lefts.get(key), Columns.shift(rights.get(key), rightStart)));
        }
        conditions.add(
                new Expression.Compare(inequality, lefts.getFirst(), Columns.shift(rights.getFirst(), rightStart)));
        conditions.add(new Expression.Or(List.of(
                new Expression.IsNull(next), new Expression.Compare(inequality.negated(), lefts.getFirst(), next))));
        LogicalPlan joined =
                new LogicalPlan.Join(kind, Plans.append(left, leftValues), intervals, List.of(), conditions);
        LogicalPlan own = kind.givesRightColumns() ? Plans.without(joined, rightStart + rightWidth, count + 1) : joined;
        return Plans.without(own, leftWidth, count);
    }

    private static WindowCall lead(Expression value) {
        List<Expression> arguments =
                List.of(value, Constants.of(PrimitiveType.BIGINT, 1), Constants.nullOf(value.type()));
        return new WindowCall.Builtin(WindowFunction.LEAD, arguments, false, WindowFrame.DEFAULT);
    }

    private boolean readsLeft(Expression value) {
        return Variables.reads(value, column -> column >= 0 && column < leftWidth);
    }

    private boolean readsRight(Expression value) {
        return Variables.reads(value, column -> column >= leftWidth);
    }

    private GatunException needsOneInequality() {
        return Errors.at(position, ErrorCode.INVALID_ARGUMENT, "an ASOF join needs exactly one inequality");
    }
}
