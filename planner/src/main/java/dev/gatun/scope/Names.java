package dev.gatun.scope;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Term;
import dev.gatun.text.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares names, and finds the one that a misspelling meant. */
public final class Names {
    private static final Set<String> FUNCTIONS_WITHOUT_BRACKETS =
            Set.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    private Names() {}

    /** Whether it calls a function, if no column has it. */
    public static boolean isFunction(Term.Name name) {
        return name.qualifier() == null && FUNCTIONS_WITHOUT_BRACKETS.contains(key(name.name()));
    }

    /** Equal for names that differ only in case. */
    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** @param kind such as {@code column} */
    public static GatunException notFound(
            String kind, String name, Collection<String> valid, @Nullable Position position) {
        return suggesting(kind, name, Spelling.near(name, valid), position);
    }

    /** Suggests one of the query's few tables however unlike it is, since that may be the alias of the one meant. */
    static GatunException qualifierNotFound(String name, List<String> tables, @Nullable Position position) {
        return suggesting("table", name, Spelling.nearest(name, tables), position);
    }

    private static GatunException suggesting(
            String kind, String name, Optional<String> meant, @Nullable Position position) {
        String advice =
                meant.map(nearest -> "Did you mean \"" + nearest + "\"?").orElse("");
        return Errors.at(position, ErrorCode.NOT_FOUND, kind + " \"" + name + "\" not found", advice);
    }

    /** The names, with {@code _1}, {@code _2} and so on after those that repeat an earlier one. */
    public static List<String> unique(List<String> names) {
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

    public static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
