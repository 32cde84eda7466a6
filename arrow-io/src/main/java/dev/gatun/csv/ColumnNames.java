package dev.gatun.csv;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.text.Spelling;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives each column a name of its own, and the type that the user declared for it. */
final class ColumnNames {
    private ColumnNames() {}

    /** As DuckDB names them: a blank name becomes column3, and a repeated one gets _1. */
    static List<String> of(List<String> header, CsvOptions options) {
        int given = Math.max(options.names.size(), options.typesByPosition.size());
        if (given > header.size() || (options.namesAreAll && given < header.size())) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%d columns were given, but the file has %d. Check delim and skip".formatted(given, header.size()));
        }
        String blank = "column%0" + String.valueOf(header.size() - 1).length() + "d";
        List<String> wanted = IntStream.range(0, header.size())
                .mapToObj(column -> column < options.names.size()
                        ? options.names.get(column)
                        : header.get(column).isEmpty() ? String.format(Locale.ROOT, blank, column) : header.get(column))
                .toList();
        Set<String> reserved = wanted.stream().map(ColumnNames::key).collect(Collectors.toCollection(HashSet::new));
        Map<String, Integer> repeats = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String name : wanted) {
            String unique = name;
            if (repeats.putIfAbsent(key(name), 0) != null) {
                do {
                    unique = name + "_" + repeats.merge(key(name), 1, Integer::sum);
                } while (!reserved.add(key(unique)));
            }
            names.add(unique);
        }
        return names;
    }

    /** By the columns' positions. */
    static Map<Integer, Type> declaredTypes(List<String> names, CsvOptions options) {
        Map<Integer, Type> types = new HashMap<>();
        options.typesByPosition.forEach(type -> types.put(types.size(), type));
        List<String> keys = names.stream().map(ColumnNames::key).toList();
        options.typesByName.forEach((name, type) -> {
            if (!keys.contains(key(name))) {
                String advice = Spelling.near(name, names)
                        .map(near -> " Did you mean \"" + near + "\"?")
                        .orElse("");
                throw new GatunException(
                        ErrorCode.NOT_FOUND,
                        "the option types names \"" + name + "\", which is not a column." + advice);
            }
            types.put(keys.indexOf(key(name)), type);
        });
        return types;
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
