package dev.gatun.sql;

import dev.gatun.expression.Comparison;
import dev.gatun.sql.grammar.SqlGrammar.NestedContext;
import dev.gatun.sql.grammar.SqlGrammar.SubqueryContext;
import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Binds the queries that stand in expressions. */
final class SubqueryBinder {
    private final QueryBinder queries;
    private final List<Token> tokens;
    private final ParameterNumbers parameters;

    SubqueryBinder(TermBinder terms, List<Token> tokens, ParameterNumbers parameters) {
        this.queries = new QueryBinder(terms);
        this.tokens = tokens;
        this.parameters = parameters;
    }

    Term bind(NestedContext nested) {
        Relation query = queries.bind(nested.subquery().query());
        return nested.EXISTS() == null
                ? new Term.Scalar(query, text(nested.subquery()), Tokens.position(nested))
                : new Term.Exists(query, text(nested.subquery()), Tokens.position(nested));
    }

    Term any(Comparison comparison, List<Term> operands, SubqueryContext subquery, Position position) {
        if (operands.size() > 1 && comparison != Comparison.EQUAL) {
            throw Errors.unsupported(position, "a row of several values in a comparison other than IN");
        }
        return new Term.Any(comparison, operands, queries.bind(subquery.query()), text(subquery), position);
    }

    /** The start of the text as written, with one space for each gap and numbers for the parameters. */
    private String text(SubqueryContext subquery) {
        StringBuilder text = new StringBuilder("(");
        int last = subquery.getStop().getTokenIndex();
        for (int index = subquery.getStart().getTokenIndex() + 1;
                index <= last && text.length() <= TermText.MAX_LENGTH;
                index++) {
            Token token = tokens.get(index);
            boolean gap = token.getStartIndex() > tokens.get(index - 1).getStopIndex() + 1;
            text.append(gap && text.length() > 1 && index < last ? " " : "")
                    .append(
                            token.getType() == SqlTokens.NEXT_PARAMETER
                                    ? "$" + parameters.get(token).number()
                                    : token.getText());
        }
        return text.toString();
    }
}
