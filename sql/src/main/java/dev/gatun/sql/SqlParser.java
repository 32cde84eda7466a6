package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlGrammar;
import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Statement;
import dev.gatun.syntax.Term;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Reads SQL. Thread-safe. */
public final class SqlParser {
    private SqlParser() {}

    /** Parses exactly one statement, which may end in a semicolon. */
    public static Statement parse(String sql) {
        return parse(new SqlText(sql, Position.START));
    }

    public static Statement parse(SqlText sql) {
        CommonTokenStream tokens = tokenize(sql);
        return new StatementBinder(tokens.getTokens())
                .bind(BoundedParser.parse(tokens, SqlGrammar::singleStatement).statement());
    }

    /** Parses exactly one expression. */
    public static Term parseExpression(String sql) {
        CommonTokenStream tokens = tokenize(new SqlText(sql, Position.START));
        return new TermBinder(tokens.getTokens(), new ParameterNumbers(tokens.getTokens()))
                .bind(BoundedParser.parse(tokens, SqlGrammar::singleExpression).expression());
    }

    /** Parses exactly one type. */
    public static Type parseType(String sql) {
        return TypeBinder.bind(BoundedParser.parse(tokenize(new SqlText(sql, Position.START)), SqlGrammar::singleType)
                .type());
    }

    private static CommonTokenStream tokenize(SqlText sql) {
        Tokenizer tokenizer = new Tokenizer(sql);
        CommonTokenStream tokens = new CommonTokenStream(tokenizer);
        tokens.fill();
        if (tokenizer.endedInComment()) {
            throw SyntaxErrors.unexpected(tokens.getTokens().getLast(), "A comment is never closed.");
        }
        QueryBrackets.mark(tokens.getTokens());
        OptionBinder.markReaders(tokens.getTokens());
        return tokens;
    }

    /** Cuts a script at its semicolons, leaving out empty statements. Never fails: parsing each part may. */
    public static List<SqlText> split(String script) {
        Tokenizer tokenizer = new Tokenizer(new SqlText(script, Position.START));
        List<SqlText> statements = new ArrayList<>();
        int from = 0;
        Position start = Position.START;
        boolean empty = true;
        while (true) {
            Token token = tokenizer.nextToken();
            boolean last = token.getType() == Token.EOF;
            if (!last && token.getType() != SqlTokens.SEMICOLON) {
                empty = false;
                continue;
            }
            if (!empty || tokenizer.endedInComment()) {
                String text = tokenizer.getInputStream().getText(Interval.of(from, token.getStartIndex() - 1));
                statements.add(new SqlText(text, start));
            }
            if (last) {
                return statements;
            }
            from = token.getStopIndex() + 1;
            start = new Position(token.getLine(), token.getCharPositionInLine() + 2);
            empty = true;
        }
    }
}
