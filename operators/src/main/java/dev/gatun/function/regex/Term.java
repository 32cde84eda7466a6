package dev.gatun.function.regex;

import java.util.List;
import java.util.stream.Stream;

/** A parsed pattern. */
sealed interface Term {
    int UNBOUNDED = -1;

    record OneOf(CharSet set) implements Term {}

    record Sequence(List<Term> terms) implements Term {}

    /** An earlier term is preferred. */
    record Choice(List<Term> terms) implements Term {}

    record Repeat(Term term, int least, int most, boolean greedy) implements Term {}

    record Group(Term term, int number) implements Term {}

    /** A test of what lies on both sides of a position. */
    enum Anchor implements Term {
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD_EDGE,
        NO_WORD_EDGE;

        boolean holds(Side before, Side after) {
            return switch (this) {
                case TEXT_START -> before == Side.NOTHING;
                case TEXT_END -> after == Side.NOTHING;
                case LINE_START -> before == Side.NOTHING || before == Side.NEWLINE;
                case LINE_END -> after == Side.NOTHING || after == Side.NEWLINE;
                case WORD_EDGE -> (before == Side.WORD) != (after == Side.WORD);
                case NO_WORD_EDGE -> (before == Side.WORD) == (after == Side.WORD);
            };
        }
    }

    /** What an anchor can see of a neighbouring character. */
    enum Side {
        NOTHING,
        NEWLINE,
        WORD,
        OTHER;

        static Side of(int codePoint) {
            return codePoint == '\n' ? NEWLINE : CharSet.WORD.contains(codePoint) ? WORD : OTHER;
        }
    }

    default boolean matchesEmpty() {
        return switch (this) {
            case OneOf _ -> false;
            case Sequence sequence -> sequence.terms().stream().allMatch(Term::matchesEmpty);
            case Choice choice -> choice.terms().stream().anyMatch(Term::matchesEmpty);
            case Repeat repeat -> repeat.least() == 0 || repeat.term().matchesEmpty();
            case Group group -> group.term().matchesEmpty();
            case Anchor _ -> true;
        };
    }

    /** The terms that every match goes through in turn, with groups and sequences opened. */
    default Stream<Term> steps() {
        return switch (this) {
            case Sequence sequence -> sequence.terms().stream().flatMap(Term::steps);
            case Group group -> group.term().steps();
            default -> Stream.of(this);
        };
    }
}
