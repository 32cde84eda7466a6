package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * The two kinds of value that exist only while a query is being resolved: an <em>outer variable</em>, which a subquery
 * reads of a query around it, and the <em>result</em> of a subquery. Each is an input at a position that no plan has,
 * so that type rules treat it as any column.
 */
public final class Variables {
    private static final int FIRST_RESULT = 1 << 30;

    private Variables() {}

    static Expression.Input outer(int number, Type type) {
        return new Expression.Input(-1 - number, type);
    }

    static Expression.Input result(int number, Type type) {
        return new Expression.Input(FIRST_RESULT + number, type);
    }

    static int number(Expression.Input variable) {
        return variable.column() < 0 ? -1 - variable.column() : variable.column() - FIRST_RESULT;
    }

    /** Whether it has one value for all rows, once the queries around it stand at a row of theirs. */
    public static boolean isConstantPerRun(Expression expression) {
        return !reads(expression, column -> column >= 0) && !expression.isVolatile();
    }

    public static boolean readsSubquery(Expression expression) {
        return reads(expression, column -> column >= FIRST_RESULT);
    }

    public static boolean reads(Expression expression, IntPredicate columns) {
        return expression.anyMatch(node -> node instanceof Expression.Input input && columns.test(input.column()));
    }

    static Expression replace(Expression expression, Function<Expression.Input, Expression> replacement) {
        return expression.rewrite(node -> node instanceof Expression.Input input ? replacement.apply(input) : node);
    }

    /** Replaces the plan's columns, and leaves outer variables. */
    static Expression substitute(Expression expression, List<Expression> columns) {
        return replace(expression, input -> input.column() < 0 ? input : columns.get(input.column()));
    }

    /** Moves the plan's columns, and leaves outer variables. */
    public static Expression shift(Expression expression, int distance) {
        return replace(
                expression,
                input -> input.column() < 0 ? input : new Expression.Input(input.column() + distance, input.type()));
    }
}
