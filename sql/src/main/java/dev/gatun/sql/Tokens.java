package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Position;
import java.util.Locale;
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

    static String name(ParserRuleContext name) {
        return name(name.getStart());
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
