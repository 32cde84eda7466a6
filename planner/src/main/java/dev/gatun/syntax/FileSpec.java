package dev.gatun.syntax;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Files to read as one table. Until it is resolved, any value in it may be a constant {@link Term}.
 *
 * @param locations each a file, folder or pattern, as a string or a {@link java.nio.file.Path}
 * @param format absent to go by the files' names or contents
 * @param options by lower-case name: strings, numbers and booleans, lists of those, and maps from strings to those
 */
public record FileSpec(List<Object> locations, @Nullable String format, Map<String, Object> options) {
    public static FileSpec of(Object location) {
        return new FileSpec(List.of(location), null, Map.of());
    }

    /** The same with each plain value replaced. */
    public FileSpec map(UnaryOperator<Object> replace) {
        return new FileSpec(locations.stream().map(replace).toList(), format, mapFields(options, replace));
    }

    private static Map<String, Object> mapFields(Map<?, ?> fields, UnaryOperator<Object> replace) {
        Map<String, Object> mapped = new LinkedHashMap<>();
        fields.forEach((name, value) -> mapped.put(String.valueOf(name), mapValue(value, replace)));
        return mapped;
    }

    private static Object mapValue(Object value, UnaryOperator<Object> replace) {
        return switch (value) {
            case List<?> list ->
                list.stream().map(item -> mapValue(item, replace)).toList();
            case Map<?, ?> fields -> mapFields(fields, replace);
            default -> replace.apply(value);
        };
    }
}
