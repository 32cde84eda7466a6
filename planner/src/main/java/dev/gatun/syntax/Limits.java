package dev.gatun.syntax;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import org.jspecify.annotations.Nullable;

/**
 * How deep and large a query may be. Every pass over a plan recurses, so these keep all of them within a thread's
 * default stack, and keep a short text from standing for an enormous tree. A level can take 2 KB: C1 gives
 * a method that switches on patterns a very large frame.
 */
public final class Limits {
    /** Levels of one expression. A chain of ANDs or of ORs is one level, and any other operator adds one. */
    public static final int EXPRESSION_DEPTH = 250;

    /** Nodes of one expression, counting a shared part at each use. A list of constants after IN is one node. */
    public static final int EXPRESSION_SIZE = 200_000;

    /** Queries and views inside one another. */
    public static final int QUERY_DEPTH = 100;

    /** Operators from a table, or from a query that is read more than once, to the next such query or the result. */
    public static final int PLAN_DEPTH = 500;

    /** Operators from a table to the result, through any queries that are read more than once. */
    public static final int CHAIN_DEPTH = 1_200;

    /** Tables and operations in one query, counting a shared one at each use. */
    public static final int PLAN_SIZE = 100_000;

    /** Grouping sets of one GROUP BY: as many as a CUBE of 12 keys has. */
    public static final int GROUPING_SETS = 4_096;

    private Limits() {}

    public static GatunException tooManyGroupingSets(@Nullable Position position) {
        return exceeded("GROUP BY has more than " + GROUPING_SETS + " grouping sets", position);
    }

    public static GatunException expressionTooDeep(@Nullable Position position) {
        return exceeded("expression is nested more than " + EXPRESSION_DEPTH + " levels deep", position);
    }

    public static GatunException expressionTooLarge(@Nullable Position position) {
        return exceeded(
                "expression has more than " + EXPRESSION_SIZE + " parts once its reused parts are written out",
                position);
    }

    public static GatunException queryTooDeep(@Nullable Position position) {
        return exceeded("queries and views are nested more than " + QUERY_DEPTH + " levels deep", position);
    }

    public static GatunException planTooDeep(int limit) {
        return exceeded("query chains more than " + limit + " operators", null);
    }

    public static GatunException planTooLarge() {
        return exceeded("query has more than " + PLAN_SIZE + " tables and operations", null);
    }

    private static GatunException exceeded(String message, @Nullable Position position) {
        return Errors.at(position, ErrorCode.LIMIT_EXCEEDED, message);
    }
}
