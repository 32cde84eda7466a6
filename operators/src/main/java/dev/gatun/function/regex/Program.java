package dev.gatun.function.regex;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.ArrayList;
import java.util.List;

/** A pattern as a graph of instructions (Thompson, CACM 1968), in which the first branch of a fork is preferred. */
final class Program {
    /** The positions of a match and of this many groups fit the bits of one long. */
    static final int MOST_CAPTURED = 31;

    private static final int MOST_STEPS = 100_000;

    /** Each but the last goes on to the instruction numbered {@code next}. */
    sealed interface Instruction {}

    record Consume(CharSet set, int next) implements Instruction {}

    record Fork(int next, int other) implements Instruction {}

    /** Notes the position: group {@code n} starts at slot {@code 2n} and ends at the one after. */
    record Save(int slot, int next) implements Instruction {}

    record Check(Term.Anchor anchor, int next) implements Instruction {}

    record Accept() implements Instruction {}

    final List<Instruction> instructions = new ArrayList<>(List.of(new Accept()));
    final int groups;
    final int start;
    final Prefilter prefilter;
    private int steps;

    Program(String pattern, RegexOptions options) {
        checkLength(pattern.length());
        Parser parser = new Parser(pattern, options);
        Term term = parser.parse(options.syntax());
        if (options.goal() == RegexOptions.Goal.WHOLE) {
            term = new Term.Sequence(List.of(Term.Anchor.TEXT_START, term, Term.Anchor.TEXT_END));
        }
        groups = parser.groups();
        prefilter = new Prefilter(term);
        int match = compile(new Term.Group(term, 0), 0);
        start = prefilter.anchored
                ? match
                : compile(new Term.Repeat(new Term.OneOf(CharSet.ALL), 0, Term.UNBOUNDED, false), match);
    }

    static void checkLength(int length) {
        if (length > MOST_STEPS) {
            throw tooLarge();
        }
    }

    static GatunException tooLarge() {
        return new GatunException(
                ErrorCode.LIMIT_EXCEEDED, "the regular expression is too large, with its repetitions written out");
    }

    /** The first instruction of code that matches {@code term} and then goes on to {@code next}. */
    private int compile(Term term, int next) {
        checkLength(++steps);
        return switch (term) {
            case Term.OneOf one -> add(new Consume(one.set(), next));
            case Term.Anchor anchor -> add(new Check(anchor, next));
            case Term.Group(Term inner, int number) ->
                number > MOST_CAPTURED
                        ? compile(inner, next)
                        : add(new Save(2 * number, compile(inner, add(new Save(2 * number + 1, next)))));
            case Term.Sequence sequence -> {
                int first = next;
                for (Term each : sequence.terms().reversed()) {
                    first = compile(each, first);
                }
                yield first;
            }
            case Term.Choice choice -> {
                int first = -1;
                for (Term each : choice.terms().reversed()) {
                    first = first < 0 ? compile(each, next) : add(new Fork(compile(each, next), first));
                }
                yield first;
            }
            case Term.Repeat repeat -> repeat(repeat, next);
        };
    }

    private int repeat(Term.Repeat repeat, int next) {
        int first = next;
        int required = repeat.least();
        if (repeat.most() == Term.UNBOUNDED) {
            int loop = add(new Accept());
            int body = compile(repeat.term(), loop);
            instructions.set(loop, fork(repeat, body, next));
            // Entering at the loop's own fork would rank an empty turn of the body wrongly.
            first = required-- > 0 ? body : repeat.term().matchesEmpty() ? add(fork(repeat, body, next)) : loop;
        }
        for (int optional = repeat.least(); optional < repeat.most(); optional++) {
            first = add(fork(repeat, compile(repeat.term(), first), next));
        }
        for (; required > 0; required--) {
            first = compile(repeat.term(), first);
        }
        return first;
    }

    private static Fork fork(Term.Repeat repeat, int again, int leave) {
        return repeat.greedy() ? new Fork(again, leave) : new Fork(leave, again);
    }

    private int add(Instruction instruction) {
        instructions.add(instruction);
        return instructions.size() - 1;
    }
}
