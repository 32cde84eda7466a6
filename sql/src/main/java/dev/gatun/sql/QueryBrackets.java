package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlTokens;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;

/** Marks the opening brackets that hold a query, so that the parser need not look ahead to tell. */
final class QueryBrackets {
    private QueryBrackets() {}

    /** @param tokens with the end of input last */
    static void mark(List<Token> tokens) {
        Deque<Integer> open = new ArrayDeque<>();
        // The brackets that hold a query and nothing else, however many pairs deep.
        BitSet aroundQuery = new BitSet();
        for (int index = 0; index < tokens.size(); index++) {
            if (type(tokens, index) == SqlTokens.OPEN) {
                open.push(index);
                if (startsQuery(tokens, index + 1) && type(tokens, index - 1) != SqlTokens.TRIM) {
                    aroundQuery.set(index);
                    mark(tokens.get(index));
                }
            } else if (type(tokens, index) == SqlTokens.CLOSE && !open.isEmpty()) {
                int start = open.pop();
                if (aroundQuery.get(start) && type(tokens, start - 1) == SqlTokens.OPEN) {
                    int next = type(tokens, index + 1);
                    boolean doubled = next == SqlTokens.CLOSE;
                    aroundQuery.set(start - 1, doubled || continuesQuery(next));
                    // Elsewhere the outer of two pairs may be that of a call or of a row.
                    int before = type(tokens, start - 2);
                    boolean sortsAggregate = next == SqlTokens.ORDER && namesAggregate(before);
                    if ((continuesQuery(next) && !sortsAggregate) || (doubled && takesQuery(before))) {
                        mark(tokens.get(start - 1));
                    }
                }
            }
        }
    }

    private static void mark(Token bracket) {
        ((WritableToken) bracket).setType(SqlTokens.QUERY_OPEN);
    }

    private static boolean startsQuery(List<Token> tokens, int index) {
        return switch (type(tokens, index)) {
            case SqlTokens.SELECT, SqlTokens.FROM, SqlTokens.WITH, SqlTokens.TABLE -> true;
            case SqlTokens.DESCRIBE, SqlTokens.SHOW, SqlTokens.SUMMARIZE -> true;
            case SqlTokens.VALUES -> type(tokens, index + 1) == SqlTokens.OPEN;
            default -> false;
        };
    }

    private static boolean continuesQuery(int type) {
        return switch (type) {
            case SqlTokens.UNION, SqlTokens.INTERSECT, SqlTokens.EXCEPT -> true;
            case SqlTokens.ORDER, SqlTokens.LIMIT, SqlTokens.OFFSET, SqlTokens.FETCH -> true;
            default -> false;
        };
    }

    private static boolean namesAggregate(int type) {
        return switch (type) {
            case SqlTokens.WORD, SqlTokens.QUOTED_NAME, SqlTokens.FIRST, SqlTokens.LAST -> true;
            default -> false;
        };
    }

    private static boolean takesQuery(int type) {
        return switch (type) {
            case SqlTokens.IN, SqlTokens.EXISTS, SqlTokens.ANY, SqlTokens.SOME, SqlTokens.ALL, SqlTokens.ARRAY -> true;
            default -> false;
        };
    }

    private static int type(List<Token> tokens, int index) {
        return index < 0 ? Token.INVALID_TYPE : tokens.get(index).getType();
    }
}
