package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.sql.grammar.SqlTokens;
import dev.gatun.syntax.Errors;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Explains why parsing stopped at a token: SQL that Gatun lacks is refused by name, and the rest is a syntax error. */
final class SyntaxErrors {
    private static final int QUOTED_LENGTH = 40;

    /** First words of statements that other engines have. */
    private static final Set<String> OTHER_STATEMENTS = words("""
            ALTER ANALYZE ATTACH BEGIN CALL CHECKPOINT COMMENT COMMIT DEALLOCATE DETACH EXECUTE GRANT INSTALL \
            LOAD MERGE PIVOT PRAGMA PREPARE RESET REVOKE ROLLBACK START UNPIVOT USE VACUUM""");

    private static final Set<String> OTHER_OBJECTS =
            words("DATABASE FUNCTION MACRO MATERIALIZED SCHEMA SECRET SEQUENCE TYPE UNIQUE");

    private static final Set<String> CONSTRAINTS = words("CHECK REFERENCES");

    /** Words that are the name of the feature which they start. */
    private static final Set<String> FEATURE_WORDS = words("CASCADE COLLATE PIVOT RETURNING TABLESAMPLE UNPIVOT");

    private static final Set<String> FEATURE_PHRASES = Set.of(
            "BETWEEN SYMMETRIC",
            "FOREIGN KEY",
            "ON CONFLICT",
            "SHOW ALL",
            "USING SAMPLE",
            "WITH ORDINALITY",
            "WITH TIES");

    /** Reserved words that are more often meant as a name than misplaced. */
    private static final Set<Integer> LIKELY_NAMES = Set.of(
            SqlTokens.RESERVED,
            SqlTokens.ARRAY,
            SqlTokens.LATERAL,
            SqlTokens.DEFAULT,
            SqlTokens.TABLE,
            SqlTokens.DESCRIBE,
            SqlTokens.LAMBDA,
            SqlTokens.PRIMARY,
            SqlTokens.UNIQUE,
            SqlTokens.CONSTRAINT,
            SqlTokens.SHOW,
            SqlTokens.WINDOW);

    private SyntaxErrors() {}

    private static Set<String> words(String words) {
        return Set.of(words.split(" ", -1));
    }

    /** @param tokens the whole statement, with the end of input last */
    static GatunException at(List<Token> tokens, int index) {
        Token token = tokens.get(index);
        String feature = feature(tokens, index);
        if (feature != null) {
            return Errors.unsupported(Tokens.position(token), feature);
        }
        boolean reserved = LIKELY_NAMES.contains(token.getType());
        return unexpected(
                token,
                switch (token.getType()) {
                    case SqlTokens.UNCLOSED_QUOTE -> "The quote is never closed.";
                    case SqlTokens.MALFORMED_NUMBER -> "A number cannot run into a letter.";
                    default -> {
                        if (word(tokens, index - 1).equals(";")) {
                            yield "Only one statement can be run at a time.";
                        }
                        yield reserved ? "To use this reserved word as a name, put it in double quotes." : "";
                    }
                });
    }

    static GatunException unexpected(Token token, String advice) {
        String text = token.getText().lines().findFirst().orElse("");
        String cause = token.getType() == Token.EOF
                ? "syntax error: the statement ends too early"
                : "syntax error near \"" + text.substring(0, Math.min(text.length(), QUOTED_LENGTH)) + "\"";
        return Errors.at(Tokens.position(token), ErrorCode.SYNTAX, cause, advice);
    }

    private static @Nullable String feature(List<Token> tokens, int index) {
        String before = word(tokens, index - 1);
        String word = word(tokens, index);
        String after = word(tokens, index + 1);
        String statement = word(tokens, 0);
        if (index == 0) {
            return OTHER_STATEMENTS.contains(word) ? word : null;
        }
        if ((statement.equals("CREATE") || statement.equals("DROP")) && index <= 4 && OTHER_OBJECTS.contains(word)) {
            return statement + " " + word;
        }
        if (statement.equals("CREATE") && CONSTRAINTS.contains(word)) {
            return "the constraint " + word;
        }
        if (Set.of("UPDATE FROM", "DELETE USING").contains(statement + " " + word)) {
            return statement + " ... " + word;
        }
        if (statement.equals("INSERT") && index == 1 && word.equals("OR")) {
            return "INSERT OR " + after;
        }
        if (before.equals("VALUES") && word.equals("(")) {
            return "VALUES in FROM without brackets around it";
        }
        for (String phrase : List.of(before + " " + word, word + " " + after)) {
            if (FEATURE_PHRASES.contains(phrase)) {
                return phrase;
            }
        }
        if (word.equals("POSITIONAL")) {
            return word + " JOIN";
        }
        if (FEATURE_WORDS.contains(word)) {
            return word;
        }
        return switch (tokens.get(index).getType()) {
            case SqlTokens.NAMED_PARAMETER -> "a named parameter";
            case SqlTokens.NAMED_ARGUMENT -> "a named argument";
            default -> null;
        };
    }

    private static String word(List<Token> tokens, int index) {
        return index < 0 || index >= tokens.size()
                ? ""
                : tokens.get(index).getText().toUpperCase(Locale.ROOT);
    }
}
