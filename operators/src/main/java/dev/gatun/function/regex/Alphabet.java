package dev.gatun.function.regex;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts all characters into <em>letters</em>, within which a program cannot tell them apart. */
final class Alphabet {
    private static final int MOST_WORK = 10_000_000;

    /** The letter of each ASCII character. */
    final int[] ascii = new int[128];

    /** A character of each letter. */
    final int[] examples;

    /** Whether an anchor looks at the characters beside it. */
    final boolean hasSides;

    private final int[] edges;
    private final int[] letters;

    /** Characters lately met, each above 32 bits that hold its letter. */
    private final long[] recent = new long[128];

    Alphabet(Program program) {
        Set<CharSet> sets = new HashSet<>(List.of(CharSet.ALL));
        boolean sides = false;
        for (Program.Instruction instruction : program.instructions) {
            if (instruction instanceof Program.Consume consume) {
                sets.add(consume.set());
            } else if (instruction instanceof Program.Check(Term.Anchor anchor, int _)) {
                sides |= anchor != Term.Anchor.TEXT_START && anchor != Term.Anchor.TEXT_END;
            }
        }
        hasSides = sides;
        if (sides) {
            sets.addAll(List.of(CharSet.WORD, CharSet.NEWLINE));
        }
        edges = sets.stream()
                .flatMapToInt(set -> Arrays.stream(set.edges))
                .sorted()
                .distinct()
                .toArray();
        letters = refine(sets);
        Map<Integer, Integer> numbers = new HashMap<>();
        int[] members = new int[letters.length];
        for (int range = 0; range < letters.length; range++) {
            letters[range] = numbers.computeIfAbsent(letters[range], _ -> numbers.size());
            members[letters[range]] = edges[range];
        }
        examples = Arrays.copyOf(members, numbers.size());
        Arrays.setAll(ascii, this::search);
    }

    /** Numbers the ranges between edges, so that two have one number if they are in the same sets. */
    private int[] refine(Set<CharSet> sets) {
        int[] numbers = new int[edges.length - 1];
        int work = 0;
        for (CharSet set : sets) {
            Map<Integer, Integer> inside = new HashMap<>();
            for (int at = 0; at < set.edges.length; at += 2) {
                for (int range = Arrays.binarySearch(edges, set.edges[at]); edges[range] < set.edges[at + 1]; range++) {
                    inside.putIfAbsent(numbers[range], ++work);
                    numbers[range] = requireNonNull(inside.get(numbers[range]));
                }
            }
            if (work > MOST_WORK) {
                throw Program.tooLarge();
            }
        }
        return numbers;
    }

    int letterOf(int codePoint) {
        int slot = codePoint & (recent.length - 1);
        if (recent[slot] >>> 32 != codePoint) {
            recent[slot] = ((long) codePoint << 32) | search(codePoint);
        }
        return (int) recent[slot];
    }

    private int search(int codePoint) {
        return letters[Math.min(CharSet.rank(edges, codePoint), letters.length) - 1];
    }

    /** The letter that stands for the end of the text. */
    int end() {
        return examples.length;
    }
}
