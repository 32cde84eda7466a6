package dev.gatun.resolve;

import dev.gatun.decorrelate.Attachment;
import dev.gatun.decorrelate.Subqueries;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Numbering;
import dev.gatun.plan.Plans;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Value;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The UNNEST calls of one clause. They go side by side, and each stands for a column that is added to the rows. */
final class Unnests {
    /** Where the columns stand while the width of the rows is unknown, as it is while aggregates are being found. */
    static final int UNPLACED = 1 << 29;

    private final int firstColumn;
    private final Numbering<Expression> lists = new Numbering<>();

    Unnests(int firstColumn) {
        this.firstColumn = firstColumn;
    }

    static boolean isCall(Term term) {
        return term instanceof Term.Call call && call.name().equals("unnest");
    }

    static boolean isUnplaced(Expression node) {
        return node instanceof Expression.Input input && input.column() / UNPLACED == 1;
    }

    /** The list or struct that the call takes apart, with lists of lists flattened if the call is recursive. */
    static Expression operand(Term.Call call, TermResolver resolver) {
        if (call.arguments().size() != (isRecursive(call) ? 2 : 1) || !call.isPlain()) {
            throw Errors.at(call.position(), ErrorCode.INVALID_ARGUMENT, "UNNEST takes one list or struct");
        }
        Expression operand = resolver.resolve(call.arguments().getFirst());
        while (isRecursive(call) && operand.type() instanceof ListType list && list.element() instanceof ListType) {
            operand = resolver.rules.call("flatten", List.of(operand));
        }
        if (operand.type() == PrimitiveType.NULL) {
            return resolver.rules.cast(operand, new ListType(PrimitiveType.NULL));
        }
        if (operand.type() instanceof ListType || operand.type() instanceof StructType) {
            return operand;
        }
        String advice = operand.type() instanceof MapType ? "Use UNNEST(map_entries(...))." : "";
        throw Errors.at(
                call.position(),
                ErrorCode.TYPE_MISMATCH,
                "UNNEST takes a list or a struct, not " + operand.type(),
                advice);
    }

    static boolean isRecursive(Term.Call call) {
        return call.arguments().size() == 2
                && call.arguments().getLast() instanceof Term.Constant constant
                && constant.value().equals(Value.TRUE);
    }

    /** The column of the call's elements. */
    Expression add(Term.Call call, TermResolver resolver) {
        Expression operand = operand(call, resolver);
        if (!(operand.type() instanceof ListType list)) {
            throw Errors.at(
                    call.position(), ErrorCode.INVALID_ARGUMENT, "UNNEST of a struct can only be a whole select item");
        }
        if (operand.anyMatch(this::isElement)) {
            throw Errors.at(
                    call.position(),
                    ErrorCode.UNSUPPORTED,
                    "one UNNEST cannot be inside another",
                    "Use UNNEST(list, recursive := true).");
        }
        return new Expression.Input(firstColumn + lists.add(operand), list.element());
    }

    boolean isEmpty() {
        return lists.size() == 0;
    }

    boolean isElement(Expression node) {
        return node instanceof Expression.Input input && numberOf(input) >= 0 && numberOf(input) < lists.size();
    }

    int numberOf(Expression.Input element) {
        return element.column() - firstColumn;
    }

    /**
     * The input's own columns, and then the elements.
     *
     * @param place gives a list's expression over the input
     */
    LogicalPlan over(LogicalPlan input, UnaryOperator<Expression> place, Subqueries subqueries) {
        return isEmpty() ? input : plan(input, lists.list().stream().map(place).toList(), null, false, subqueries);
    }

    /**
     * The input's columns, an element of each list, and if {@code numbered} its position.
     *
     * @param outer as in {@link LogicalPlan.Unnest}, over those columns
     */
    static LogicalPlan plan(
            LogicalPlan input,
            List<Expression> lists,
            @Nullable Expression outer,
            boolean numbered,
            Subqueries subqueries) {
        int width = input.schema().size();
        Attachment attached = subqueries.attachTo(input);
        List<Expression> values = lists.stream().map(attached::value).toList();
        LogicalPlan withLists = Plans.project(attached.plan(), Plans.concat(Plans.columns(input), values));
        LogicalPlan unnest = new LogicalPlan.Unnest(
                withLists,
                IntStream.range(width, width + lists.size()).boxed().toList(),
                outer == null
                        ? null
                        : Columns.renumber(outer, column -> column < width ? column : column + lists.size()));
        List<Expression> kept = Plans.columns(unnest);
        kept.subList(width, width + lists.size()).clear();
        return Plans.project(unnest, numbered ? kept : kept.subList(0, kept.size() - 1));
    }
}
