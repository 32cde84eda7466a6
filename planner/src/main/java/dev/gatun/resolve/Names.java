package dev.gatun.resolve;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares names, and finds the one that a misspelling meant. */
final class Names {
    /** Longer names are compared by their start, so that suggesting takes linear time. */
    private static final int COMPARED_LENGTH = 64;

    private Names() {}

    /** Equal for names that differ only in case. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** @param kind such as {@code column} */
    static GatunException notFound(String kind, String name, Collection<String> valid, @Nullable Position position) {
        List<String> near = valid.stream()
                .filter(candidate -> isNear(key(name), key(candidate)))
                .toList();
        return suggesting(kind, name, near, position);
    }

    /** Suggests one of the query's few tables however unlike it is, since that may be the alias of the one meant. */
    static GatunException qualifierNotFound(String name, List<String> tables, @Nullable Position position) {
        return suggesting("table", name, tables, position);
    }

    private static GatunException suggesting(
            String kind, String name, List<String> valid, @Nullable Position position) {
        String advice = valid.stream()
                .min(Comparator.<String>comparingInt(candidate -> distance(key(name), key(candidate)))
                        .thenComparing(Comparator.naturalOrder()))
                .map(nearest -> "Did you mean \"" + nearest + "\"?")
                .orElse("");
        return Errors.at(position, ErrorCode.NOT_FOUND, kind + " \"" + name + "\" not found", advice);
    }

    /** The names, with {@code _1}, {@code _2} and so on after those that repeat an earlier one. */
    static List<String> unique(List<String> names) {
        Set<String> taken = new HashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String name : names) {
            String candidate = name;
            while (!taken.add(key(candidate))) {
                candidate = name + "_" + repeats.merge(key(name), 1, Integer::sum);
            }
            unique.add(candidate);
        }
        return unique;
    }

    static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Whether about half of the longer name survives the edits. */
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
            for (int column = 0; column < width; column++) {
                int replaced = diagonal + (from.charAt(row) == to.charAt(column) ? 0 : 1);
                diagonal = costs[column + 1];
                costs[column + 1] = Math.min(replaced, Math.min(diagonal, costs[column]) + 1);
            }
        }
        return costs[width];
    }
}
