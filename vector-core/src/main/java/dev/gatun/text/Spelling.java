package dev.gatun.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelling meant, ignoring case. */
public final class Spelling {
    /** Longer names are compared by their start, so that suggesting takes linear time. */
    private static final int COMPARED_LENGTH = 64;

    private Spelling() {}

    /** The nearest of {@code valid}, if about half of the longer name survives the edits. */
    public static Optional<String> near(String name, Collection<String> valid) {
        return nearest(name, valid.stream().filter(other -> isNear(name, other)).toList());
    }

    /** The nearest of {@code valid}, however far that is. */
    public static Optional<String> nearest(String name, Collection<String> valid) {
        return valid.stream()
                .min(Comparator.<String>comparingInt(other -> distance(name, other))
                        .thenComparing(Comparator.naturalOrder()));
    }

    private static boolean isNear(String from, String to) {
        int longer = Math.min(Math.max(from.length(), to.length()), COMPARED_LENGTH);
        int distance = distance(from, to);
        return distance < longer && 2 * distance <= longer + 1;
    }

    /** Levenshtein's edit distance. */
    private static int distance(String from, String to) {
        int width = Math.min(to.length(), COMPARED_LENGTH);
        int[] costs = IntStream.rangeClosed(0, width).toArray();
        for (int row = 0; row < Math.min(from.length(), COMPARED_LENGTH); row++) {
            int diagonal = costs[0]++;
            char letter = Character.toLowerCase(from.charAt(row));
            for (int column = 0; column < width; column++) {
                int replaced = diagonal + (letter == Character.toLowerCase(to.charAt(column)) ? 0 : 1);
                diagonal = costs[column + 1];
                costs[column + 1] = Math.min(replaced, Math.min(diagonal, costs[column]) + 1);
            }
        }
        return costs[width];
    }
}
