package dev.gatun.sql;

import dev.gatun.expression.Comparison;
import dev.gatun.sql.grammar.SqlGrammar.NestedContext;
import dev.gatun.sql.grammar.SqlGrammar.SubqueryContext;
import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import dev.gatun.syntax.Terms;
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
        String text = text(nested.subquery());
        Position position = Tokens.position(nested);
        if (nested.ARRAY() != null) {
            return new Term.Scalar(new Relation.Collect(query, position), "ARRAY" + text, position);
        }
        return nested.EXISTS() == null
                ? new Term.Scalar(query, text, position)
                : new Term.Exists(query, text, position);
    }

    Term any(Comparison comparison, Term operand, SubqueryContext subquery, Position position) {
        return Terms.anyRow(comparison, operand, queries.bind(subquery.query()), text(subquery), position);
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
