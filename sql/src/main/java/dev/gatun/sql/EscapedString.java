package dev.gatun.sql;

import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** Reads the backslash escapes of {@code E'...'}. */
final class EscapedString {
    private static final Pattern ESCAPE =
            Pattern.compile("''|\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|(.))", Pattern.DOTALL);

    private EscapedString() {}

    static String text(Token token) {
        String quoted = token.getText().substring(2, token.getText().length() - 1);
        // Escapes give bytes, so the text is worked on with one character for each of its bytes.
        String bytes = new String(quoted.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        String plain =
                ESCAPE.matcher(bytes).replaceAll(escape -> Matcher.quoteReplacement(String.valueOf(unescape(escape))));
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(StandardCharsets.ISO_8859_1.encode(plain))
                    .toString();
        } catch (CharacterCodingException _) {
            throw SyntaxErrors.unexpected(token, "Its escapes are not valid UTF-8.");
        }
    }

    private static char unescape(MatchResult escape) {
        if (escape.group(1) != null) {
            return (char) (Integer.parseInt(escape.group(1), 8) & 0xFF);
        }
        if (escape.group(2) != null) {
            return (char) Integer.parseInt(escape.group(2), 16);
        }
        char last = escape.group().charAt(1);
        int named = "bfnrt".indexOf(last);
        return named < 0 ? last : "\b\f\n\r\t".charAt(named);
    }
}
