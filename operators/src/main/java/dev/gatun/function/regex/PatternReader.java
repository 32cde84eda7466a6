package dev.gatun.function.regex;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.Utf8;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Reads a pattern's characters, escapes and classes. */
final class PatternReader {
    private static final int MOST_EDGES = 1_000_000;

    final String pattern;
    int at;
    boolean ignoresCase;
    private int edges;

    PatternReader(String pattern, boolean ignoresCase) {
        this.pattern = pattern;
        this.ignoresCase = ignoresCase;
    }

    boolean hasMore() {
        return at < pattern.length();
    }

    boolean sees(String text) {
        return pattern.startsWith(text, at);
    }

    boolean take(String text) {
        boolean seen = sees(text);
        at += seen ? text.length() : 0;
        return seen;
    }

    int next() {
        if (!hasMore()) {
            throw invalid("it ends too soon");
        }
        int character = pattern.codePointAt(at);
        at += Character.charCount(character);
        return character;
    }

    /** The text up to {@code end}, which is passed too. */
    String until(String end) {
        int found = pattern.indexOf(end, at);
        if (found < 0) {
            throw invalid("missing " + end);
        }
        String text = pattern.substring(at, found);
        at = found + end.length();
        return text;
    }

    Term literal(int character) {
        return counted(cased(CharSet.of(character), false));
    }

    /** A class, or a character that stands for itself. */
    Term oneCharacter() {
        CharSet set = take("[") ? bracketed() : escapedClass();
        return set != null ? counted(set) : literal(character());
    }

    private Term counted(CharSet set) {
        edges += set.edges.length;
        if (edges > MOST_EDGES) {
            throw Program.tooLarge();
        }
        return new Term.OneOf(set);
    }

    private CharSet bracketed() {
        boolean negated = take("^");
        BitSet members = new BitSet();
        do {
            if (!hasMore()) {
                throw invalid("missing ]");
            }
            CharSet named = sees("[:") && pattern.indexOf(":]", at + 2) >= 0 ? posixClass() : escapedClass();
            if (named != null) {
                named.addTo(members);
            } else {
                int first = character();
                int last = !sees("-]") && take("-") ? character() : first;
                if (last < first) {
                    throw invalid("a range of characters runs backwards");
                }
                members.set(first, last + 1);
            }
        } while (!take("]"));
        return cased(CharSet.of(members), negated);
    }

    private CharSet posixClass() {
        take("[:");
        boolean negated = take("^");
        String name = until(":]");
        return known(NamedSets.posix(name), name, negated);
    }

    private @Nullable CharSet escapedClass() {
        int letter = sees("\\") && at + 1 < pattern.length() ? pattern.charAt(at + 1) : 0;
        if (take("\\p") || take("\\P")) {
            String name = take("{") ? until("}") : Character.toString(next());
            boolean opposite = name.startsWith("^");
            return known(NamedSets.unicode(name.substring(opposite ? 1 : 0)), name, opposite != (letter == 'P'));
        }
        CharSet perl = NamedSets.perl(letter);
        if (perl == null) {
            return null;
        }
        at += 2;
        return cased(perl, letter <= 'Z');
    }

    private CharSet known(@Nullable CharSet set, String name, boolean negated) {
        if (set == null) {
            throw invalid("there is no class of characters called " + Utf8.shown(name));
        }
        return cased(set, negated);
    }

    private CharSet cased(CharSet set, boolean negated) {
        CharSet members = ignoresCase ? set.folded() : set;
        return negated ? members.negated() : members;
    }

    private int character() {
        if (!take("\\")) {
            return next();
        }
        int letter = next();
        int control = "afnrtv".indexOf(letter);
        if (control >= 0) {
            return "\7\f\n\r\t\13".charAt(control);
        }
        if (letter == 'x') {
            String digits = take("{") ? until("}") : Character.toString(next()) + Character.toString(next());
            if (!digits.matches("0*(10|\\p{XDigit})?\\p{XDigit}{1,4}")) {
                throw invalid("\\x needs the hexadecimal number of a character");
            }
            return Integer.parseInt(digits, 16);
        }
        if (letter == '0' || (letter >= '1' && letter <= '7' && seesOctal())) {
            int value = letter - '0';
            for (int digits = 1; digits < 3 && seesOctal(); digits++) {
                value = 8 * value + next() - '0';
            }
            return value;
        }
        if (letter >= 0x80 || Character.isLetterOrDigit(letter)) {
            String kind = Character.isDigit(letter) ? "the back-reference \\" : "the escape \\";
            throw invalid(kind + Character.toString(letter) + " is not supported");
        }
        return letter;
    }

    private boolean seesOctal() {
        return hasMore() && pattern.charAt(at) >= '0' && pattern.charAt(at) <= '7';
    }

    GatunException invalid(String reason) {
        return new GatunException(
                ErrorCode.INVALID_ARGUMENT, "invalid regular expression " + Utf8.shown(pattern) + ": " + reason);
    }
}
