package dev.gatun.function.regex;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.loop.PerWorker;
import dev.gatun.memory.Scratch;

/**
 * How a call reads and uses its patterns. As a function's constant, it stands for a {@link Searcher}.
 *
 * @param repeats whether every match is replaced, and not only the first
 * @param keepsText whether text without a match is extracted whole
 */
public record RegexOptions(
        Goal goal, Syntax syntax, boolean ignoresCase, boolean dotTakesNewline, boolean repeats, boolean keepsText)
        implements PerWorker {
    public static final RegexOptions GLOB = new RegexOptions(Goal.WHOLE, Syntax.GLOB, false, true, false, false);

    /** What a search must find out. */
    public enum Goal {
        /** Whether any part of the text matches. */
        ANYWHERE,
        /** Whether all of it does. */
        WHOLE,
        /** Where a match and its groups are. */
        POSITIONS
    }

    public enum Syntax {
        REGEX,
        LITERAL,
        GLOB
    }

    /** @param allowed the letters that this function takes besides those that all do */
    public static RegexOptions parse(Goal goal, String letters, String allowed, String function) {
        boolean ignoresCase = false;
        boolean dotTakesNewline = false;
        for (int letter : letters.codePoints().toArray()) {
            if (("cilmnps \t\n" + allowed).indexOf(letter) < 0) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, function + " has no option " + Character.toString(letter));
            }
            ignoresCase = letter == 'i' || (ignoresCase && letter != 'c');
            dotTakesNewline = letter == 's' || (dotTakesNewline && "mnp".indexOf(letter) < 0);
        }
        Syntax syntax = letters.contains("l") ? Syntax.LITERAL : Syntax.REGEX;
        return new RegexOptions(
                goal, syntax, ignoresCase, dotTakesNewline, letters.contains("g"), letters.contains("k"));
    }

    /** How many groups a pattern has. Fails if it is not valid. */
    public int groupsOf(String pattern) {
        return new Program(pattern, this).groups;
    }

    @Override
    public Searcher create(Scratch lasting) {
        return new Searcher(this, lasting);
    }
}
