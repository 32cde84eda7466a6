package dev.gatun.function.regex;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses RE2's syntax. */
final class Parser {
    private static final int DEEPEST = 100;
    private static final int MOST_REPEATS = 1000;
    private static final Pattern COUNTS = Pattern.compile("\\{(0|[1-9]\\d{0,8})(,(0|[1-9]\\d{0,8})?)?}");

    private final PatternReader in;
    private Flags flags;
    private int groups;

    private record Flags(boolean ignoresCase, boolean dotTakesNewline, boolean multiline, boolean lazy) {}

    Parser(String pattern, RegexOptions options) {
        this.in = new PatternReader(pattern, options.ignoresCase());
        this.flags = new Flags(options.ignoresCase(), options.dotTakesNewline(), false, false);
    }

    int groups() {
        return groups;
    }

    Term parse(RegexOptions.Syntax syntax) {
        return switch (syntax) {
            case LITERAL ->
                new Term.Sequence(in.pattern.codePoints().mapToObj(in::literal).toList());
            case GLOB -> Glob.parse(in);
            case REGEX -> {
                Term term = choice(0);
                if (in.hasMore()) {
                    throw in.invalid("unexpected )");
                }
                yield term;
            }
        };
    }

    private Term choice(int depth) {
        List<Term> choices = new ArrayList<>();
        do {
            List<Term> terms = new ArrayList<>();
            while (in.hasMore() && !in.sees("|") && !in.sees(")")) {
                if (!repeat(terms)) {
                    add(terms, depth);
                }
            }
            choices.add(terms.size() == 1 ? terms.getFirst() : new Term.Sequence(terms));
        } while (in.take("|"));
        return choices.size() == 1 ? choices.getFirst() : new Term.Choice(choices);
    }

    /** Applies a repetition to the last term, if one comes next. */
    private boolean repeat(List<Term> terms) {
        int[] counts = counts();
        if (counts == null) {
            return false;
        }
        boolean greedy = in.take("?") == flags.lazy();
        if (terms.isEmpty() || counts() != null) {
            throw in.invalid("a repetition has nothing to repeat");
        }
        if (Math.max(counts[0], counts[1]) > MOST_REPEATS || (counts[1] != Term.UNBOUNDED && counts[1] < counts[0])) {
            throw in.invalid("the counts of a repetition must ascend, and be at most " + MOST_REPEATS);
        }
        return terms.add(new Term.Repeat(terms.removeLast(), counts[0], counts[1], greedy));
    }

    private int @Nullable [] counts() {
        if (in.sees("*") || in.sees("+") || in.sees("?")) {
            int sign = in.next();
            return new int[] {sign == '+' ? 1 : 0, sign == '?' ? 1 : Term.UNBOUNDED};
        }
        Matcher counts = in.sees("{") ? COUNTS.matcher(in.pattern).region(in.at, in.pattern.length()) : null;
        if (counts == null || !counts.lookingAt()) {
            return null;
        }
        in.at = counts.end();
        String most = counts.group(counts.group(2) == null ? 1 : 3);
        return new int[] {Integer.parseInt(counts.group(1)), most == null ? Term.UNBOUNDED : Integer.parseInt(most)};
    }

    private void add(List<Term> terms, int depth) {
        if (in.take("(")) {
            group(terms, depth + 1);
        } else if (in.take("\\Q")) {
            while (in.hasMore() && !in.take("\\E")) {
                terms.add(in.literal(in.next()));
            }
        } else if (in.take(".")) {
            terms.add(new Term.OneOf(flags.dotTakesNewline() ? CharSet.ALL : CharSet.NEWLINE.negated()));
        } else if (in.take("^")) {
            terms.add(flags.multiline() ? Term.Anchor.LINE_START : Term.Anchor.TEXT_START);
        } else if (in.take("$")) {
            terms.add(flags.multiline() ? Term.Anchor.LINE_END : Term.Anchor.TEXT_END);
        } else if (in.take("\\A")) {
            terms.add(Term.Anchor.TEXT_START);
        } else if (in.take("\\z")) {
            terms.add(Term.Anchor.TEXT_END);
        } else if (in.take("\\b")) {
            terms.add(Term.Anchor.WORD_EDGE);
        } else if (in.take("\\B")) {
            terms.add(Term.Anchor.NO_WORD_EDGE);
        } else {
            terms.add(in.oneCharacter());
        }
    }

    private void group(List<Term> terms, int depth) {
        if (depth > DEEPEST) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a regular expression may nest " + DEEPEST + " groups deep");
        }
        if (in.sees("?=") || in.sees("?!") || in.sees("?<=") || in.sees("?<!")) {
            throw in.invalid("look-ahead and look-behind are not supported");
        }
        Flags outer = flags;
        boolean named = in.take("?P<") || in.take("?<");
        if (named && !in.until(">").matches("(?U)\\w+")) {
            throw in.invalid("a group's name must be a word");
        }
        boolean captures = named || !in.take("?");
        if (!captures && readFlags() == ')') {
            // They hold to the end of the enclosing group. The empty term keeps repetitions from piling up on one.
            terms.add(new Term.Sequence(List.of()));
            return;
        }
        int number = captures ? ++groups : 0;
        Term inner = choice(depth);
        if (!in.take(")")) {
            throw in.invalid("missing )");
        }
        use(outer);
        terms.add(captures ? new Term.Group(inner, number) : inner);
    }

    /** Reads such as {@code i-s}, and gives the {@code :} or {@code )} that ends them. */
    private int readFlags() {
        boolean on = true;
        int letter;
        while ((letter = in.next()) != ':' && letter != ')') {
            if (letter == '-' && on && !in.sees(":") && !in.sees(")")) {
                on = false;
            } else if ("ismU".indexOf(letter) < 0) {
                throw in.invalid("there is no flag " + Character.toString(letter));
            }
            use(new Flags(
                    letter == 'i' ? on : flags.ignoresCase(),
                    letter == 's' ? on : flags.dotTakesNewline(),
                    letter == 'm' ? on : flags.multiline(),
                    letter == 'U' ? on : flags.lazy()));
        }
        return letter;
    }

    private void use(Flags next) {
        flags = next;
        in.ignoresCase = next.ignoresCase();
    }
}
