package dev.gatun.resolve;

import dev.gatun.decorrelate.Subqueries;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns that the terms of a SELECT add to its rows or groups: first those of windows, then those of UNNEST. */
final class Additions {
    private final Subqueries subqueries;
    private final Windows windows;
    private final Unnests unnests;

    Additions(Context context, Unnests unnests) {
        this.subqueries = context.subqueries();
        this.windows = new Windows(context);
        this.unnests = unnests;
    }

    boolean hasWindows() {
        return windows.size() > 0;
    }

    Expression add(Term.Call unnest, TermResolver resolver) {
        return unnests.add(unnest, resolver);
    }

    Expression add(Term.Over over, TermResolver resolver) {
        for (Term operand : Terms.operands(over)) {
            Expression value = resolver.resolve(operand);
            if (reads(value, column -> Windows.numberOf(column) >= 0)) {
                throw Errors.at(
                        operand.position(),
                        ErrorCode.INVALID_ARGUMENT,
                        "one window function cannot be inside another",
                        "Compute the inner one in a subquery.");
            }
            refuseUnnest(value, operand, "a window function");
        }
        return windows.add(over, resolver);
    }

    void refuseUnnest(Expression value, Term term, String place) {
        if (reads(value, unnests::isElement)) {
            throw Errors.at(
                    term.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "UNNEST is not allowed in " + place,
                    "Move it to FROM.");
        }
    }

    /**
     * The input's own columns, and then the added ones. Call it once every term is resolved.
     *
     * @param qualify keeps rows between the two steps
     */
    LogicalPlan over(LogicalPlan input, @Nullable Expression qualify) {
        LogicalPlan plan = windows.over(input);
        if (qualify != null) {
            plan = subqueries.filter(plan, place(qualify, input));
        }
        return unnests.over(plan, list -> place(list, input), subqueries);
    }

    /** The expression over the columns that {@link #over} gives for {@code input}. */
    Expression place(Expression expression, LogicalPlan input) {
        if ((!hasWindows() && unnests.isEmpty())
                || !reads(expression, column -> Windows.numberOf(column) >= 0 || unnests.isElement(column))) {
            return expression;
        }
        int width = input.schema().size();
        return subqueries.remap(expression, column -> {
            if (unnests.isElement(column)) {
                return new Expression.Input(width + windows.size() + unnests.numberOf(column), column.type());
            }
            int window = Windows.numberOf(column);
            return window < 0 ? column : new Expression.Input(width + window, column.type());
        });
    }

    private boolean reads(Expression expression, Predicate<Expression.Input> wanted) {
        Set<Expression.Input> columns = new HashSet<>();
        subqueries.addColumns(expression, columns);
        return columns.stream().anyMatch(wanted);
    }
}
