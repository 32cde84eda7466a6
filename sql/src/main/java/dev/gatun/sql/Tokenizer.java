package dev.gatun.sql;

import dev.gatun.sql.grammar.SqlTokens;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The lexer, with keywords told from other words. It never fails: what is not SQL becomes a token that nothing takes. */
final class Tokenizer extends SqlTokens {
    private static final String UNITS =
            "year quarter month week day hour minute second millisecond microsecond decade century millennium";

    /** DuckDB's reserved words that the grammar does not use. No query may come to rely on them as names. */
    private static final String UNUSED_RESERVED_WORDS = """
            analyse asymmetric check collate column deferrable do foreign initially overlaps \
            pivot positional references returning symmetric tablesample unpivot variadic""";

    private static final Map<String, Integer> KEYWORDS = keywords();

    Tokenizer(SqlText sql) {
        super(CharStreams.fromString(sql.text()));
        setLine(sql.start().line());
        setCharPositionInLine(sql.start().column() - 1);
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        for (int type = ALL; type < UNIT; type++) {
            keywords.put(VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT), type);
        }
        for (String unit : UNITS.split(" ", -1)) {
            keywords.put(unit, UNIT);
            keywords.put(unit + "s", UNIT);
        }
        keywords.put("centuries", UNIT);
        keywords.put("millennia", UNIT);
        for (String word : UNUSED_RESERVED_WORDS.split(" ", -1)) {
            keywords.put(word, RESERVED);
        }
        return Map.copyOf(keywords);
    }

    static boolean isWord(Token token) {
        return token.getType() >= ALL && token.getType() <= WORD;
    }

    @Override
    public Token emit() {
        if (_type == WORD) {
            _type = KEYWORDS.getOrDefault(getText().toLowerCase(Locale.ROOT), WORD);
        }
        return super.emit();
    }

    /** Once the last token has been read, whether the text ended inside a comment. */
    boolean endedInComment() {
        return _mode == COMMENT;
    }
}
