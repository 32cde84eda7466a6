package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar.NameContext;
import dev.gatun.sql.grammar.SqlGrammar.TableNameContext;
import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** What tokens say, and where they stand. */
final class Tokens {
    private Tokens() {}

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static Position position(ParserRuleContext node) {
        return position(node.getStart());
    }

    /** A token's text without its quotes, if it has any. */
    static String text(Token token) {
        String text = token.getText();
        if (token.getType() != SqlTokens.STRING && token.getType() != SqlTokens.QUOTED_NAME) {
            return text;
        }
        if (text.startsWith("$$")) {
            return text.substring(2, text.length() - 2);
        }
        if (Character.isLetter(text.charAt(0))) {
            return EscapedString.text(token);
        }
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }

    static String lowerCase(Token token) {
        return text(token).toLowerCase(Locale.ROOT);
    }

    /** The name that a word or quoted name gives. Any other token is a syntax error. */
    static String name(Token token) {
        if (!Tokenizer.isWord(token) && token.getType() != SqlTokens.QUOTED_NAME) {
            throw SyntaxErrors.unexpected(token, "Expected a name.");
        }
        String name = text(token);
        if (name.isEmpty()) {
            throw SyntaxErrors.unexpected(token, "A name cannot be empty.");
        }
        return name;
    }

    static String name(NameContext name) {
        return name(name.getStart());
    }

    /** There is one schema, which goes by the names that DuckDB and PostgreSQL give their default ones. */
    static String name(TableNameContext table) {
        List<NameContext> parts = table.name();
        String schema = parts.subList(0, parts.size() - 1).stream()
                .map(part -> name(part))
                .collect(Collectors.joining("."));
        if (!Set.of("", "main", "memory", "memory.main", "public").contains(schema.toLowerCase(Locale.ROOT))) {
            throw Errors.at(
                    position(table),
                    ErrorCode.UNSUPPORTED,
                    "the schema \"" + schema + "\" is not supported",
                    "To read a file, put its path in single quotes.");
        }
        return name(parts.getLast());
    }

    /** The value of {@code digits}, which are part of {@code token}. */
    static int integer(String digits, Token token) {
        try {
            return Integer.parseInt(digits);
        } catch (NumberFormatException _) {
            throw SyntaxErrors.unexpected(token, "Expected a small whole number.");
        }
    }
}
