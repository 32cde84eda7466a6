package dev.gatun.function.regex;

import dev.gatun.memory.Raw;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** What every match of a pattern has, by which a search can pass over text faster than the automaton reads it. */
final class Prefilter {
    /** Whether a match can only start where the text does. */
    final boolean anchored;

    /** The longest run of bytes that is known to be in every match; perhaps empty. */
    final byte[] literal;

    final boolean startsWithLiteral;

    /** Whether a match can start with each byte. */
    final boolean[] starts = new boolean[256];

    /** The bytes with which the text must end; perhaps none. */
    private final byte[] ending;

    Prefilter(Term term) {
        List<Term> steps = term.steps().toList();
        anchored = !steps.isEmpty() && steps.getFirst() == Term.Anchor.TEXT_START;
        int bestStart = 0;
        int bestEnd = 0;
        for (int start = 0, at = 0; at < steps.size(); at++) {
            if (character(steps.get(at)) < 0) {
                start = at + 1;
            } else if (at + 1 - start > bestEnd - bestStart) {
                bestStart = start;
                bestEnd = at + 1;
            }
        }
        literal = bytes(steps.subList(bestStart, bestEnd));
        int last = steps.size() - 1;
        int first = last;
        while (first > 0 && steps.getLast() == Term.Anchor.TEXT_END && character(steps.get(first - 1)) >= 0) {
            first--;
        }
        ending = first == last ? new byte[0] : bytes(steps.subList(first, last));
        startsWithLiteral = bestStart == 0 && bestEnd > 0;
        if (term.matchesEmpty()) {
            Arrays.fill(starts, true);
        } else {
            addStarts(term);
        }
    }

    /** Whether the text between these addresses ends as it must. */
    boolean admitsEnd(long start, long end) {
        boolean admits = end - start >= ending.length;
        for (int back = 1; admits && back <= ending.length; back++) {
            admits = Raw.getByte(end - back) == ending[ending.length - back];
        }
        return admits;
    }

    private static byte[] bytes(List<Term> characters) {
        int[] codePoints = characters.stream().mapToInt(Prefilter::character).toArray();
        return new String(codePoints, 0, codePoints.length).getBytes(StandardCharsets.UTF_8);
    }

    private static int character(Term term) {
        return term instanceof Term.OneOf one ? one.set().only() : -1;
    }

    private void addStarts(Term term) {
        switch (term) {
            case Term.OneOf(CharSet set) -> {
                for (int at = 0; at < set.edges.length; at += 2) {
                    int end = set.edges[at + 1];
                    Arrays.fill(starts, Math.min(set.edges[at], 0x80), end > 0x80 ? starts.length : end, true);
                }
            }
            case Term.Sequence sequence -> {
                for (Term each : sequence.terms()) {
                    addStarts(each);
                    if (!each.matchesEmpty()) {
                        break;
                    }
                }
            }
            case Term.Choice choice -> choice.terms().forEach(this::addStarts);
            case Term.Repeat repeat -> addStarts(repeat.term());
            case Term.Group group -> addStarts(group.term());
            case Term.Anchor _ -> {}
        }
    }
}
