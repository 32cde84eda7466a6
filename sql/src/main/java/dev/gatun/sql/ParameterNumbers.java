package dev.gatun.sql;

import static java.util.Objects.requireNonNull;

import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Numbers a statement's parameters. A {@code ?} counts by its place in the text, whatever order clauses are bound in. */
final class ParameterNumbers {
    private final Map<Token, Term.Parameter> parameters = new LinkedHashMap<>();

    ParameterNumbers(List<Token> tokens) {
        int style = Token.INVALID_TYPE;
        for (Token token : tokens) {
            int type = token.getType();
            if (type != SqlTokens.NEXT_PARAMETER && type != SqlTokens.NUMBERED_PARAMETER) {
                continue;
            }
            if (!parameters.isEmpty() && type != style) {
                throw SyntaxErrors.unexpected(token, "A statement cannot mix ? and numbered parameters.");
            }
            style = type;
            int number = type == SqlTokens.NEXT_PARAMETER
                    ? parameters.size() + 1
                    : Tokens.integer(token.getText().substring(1), token);
            if (number == 0) {
                throw SyntaxErrors.unexpected(token, "Parameters count from $1.");
            }
            parameters.put(token, new Term.Parameter(number, Tokens.position(token)));
        }
    }

    Term.Parameter get(Token token) {
        return requireNonNull(parameters.get(token));
    }

    Optional<Term.Parameter> first() {
        return parameters.values().stream().findFirst();
    }
}
