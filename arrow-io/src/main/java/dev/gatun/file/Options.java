package dev.gatun.file;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.text.Spelling;
import dev.gatun.type.Type;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The options of one reading or writing, by name in any case. Each getter takes all the spellings of one option, and
 * notes them as known, so that {@link #checkAllKnown} can refuse the rest. Not thread-safe.
 */
public final class Options {
    private final Map<String, Object> values = new LinkedHashMap<>();
    private final Set<String> known = new TreeSet<>();
    private final Function<String, Type> typeParser;
    private final ZoneId zone;

    /** @param values each a string, number, boolean or type, a list of values, or a map from strings to values */
    public Options(Map<String, ?> values, Function<String, Type> typeParser, ZoneId zone) {
        values.forEach((name, value) -> this.values.put(name.toLowerCase(Locale.ROOT), value));
        this.typeParser = typeParser;
        this.zone = zone;
    }

    /** Options that name no type, in UTC. */
    public static Options of(Map<String, ?> values) {
        return new Options(
                values,
                name -> {
                    throw new GatunException(ErrorCode.NOT_FOUND, "type \"" + name + "\" not found");
                },
                ZoneOffset.UTC);
    }

    /** The query's time zone. */
    public ZoneId zone() {
        return zone;
    }

    public Optional<String> text(String... names) {
        return value(names).map(value -> scalar(value, names));
    }

    public Optional<Boolean> flag(String... names) {
        return text(names).map(text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1", "on" -> true;
            case "false", "0", "off" -> false;
            default -> throw invalid("true or false", names);
        });
    }

    public Optional<Long> integer(long least, long most, String... names) {
        return text(names).map(text -> {
            if (!text.matches("[-+]?\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
                throw invalid("a whole number from " + least + " to " + most, names);
            }
            return Long.parseLong(text);
        });
    }

    /** One of the lower-case {@code choices}, given in any case. */
    public Optional<String> choice(List<String> choices, String... names) {
        Optional<String> chosen = text(names).map(text -> text.toLowerCase(Locale.ROOT));
        if (chosen.isPresent() && !choices.contains(chosen.get())) {
            throw invalid("one of " + String.join(", ", choices), names);
        }
        return chosen;
    }

    /** A list, or one value as a list of one. */
    public Optional<List<String>> texts(String... names) {
        return list(element -> scalar(element, names), names);
    }

    /** A list such as {@code ['DATE', 'DECIMAL(9,2)']}. */
    public Optional<List<Type>> types(String... names) {
        return list(element -> type(element, names), names);
    }

    /** Whether the option is a struct, for one that may also be a list. */
    public boolean isStruct(String... names) {
        return value(names).orElse(null) instanceof Map;
    }

    /** A struct such as {@code {'a': 'VARCHAR'}}, in its order. */
    public Optional<Map<String, Type>> typesByName(String... names) {
        return value(names).map(value -> {
            if (!(value instanceof Map<?, ?> fields)) {
                throw invalid("a struct such as {'name': 'VARCHAR'}", names);
            }
            Map<String, Type> types = new LinkedHashMap<>();
            fields.forEach((name, field) -> types.put(String.valueOf(name), type(field, names)));
            return types;
        });
    }

    /** The error for an option whose value is not {@code expected}. */
    public GatunException invalid(String expected, String... names) {
        String name = Stream.of(names).filter(values::containsKey).findFirst().orElse(names[0]);
        return new GatunException(
                ErrorCode.INVALID_ARGUMENT,
                "the option " + name + " must be " + expected + ", not \"" + values.get(name) + "\"");
    }

    /** Refuses an option that no getter has asked for. */
    public void checkAllKnown(String format) {
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                String advice = Spelling.near(name, known)
                        .map(near -> "Did you mean \"" + near + "\"?")
                        .orElse("The options are " + String.join(", ", known));
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "unknown " + format + " option \"" + name + "\". " + advice);
            }
        }
    }

    @Override
    public String toString() {
        return new TreeMap<>(values).toString();
    }

    private Optional<Object> value(String... names) {
        known.addAll(List.of(names));
        List<String> given = Stream.of(names).filter(values::containsKey).toList();
        if (given.size() > 1) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, String.join(" and ", given) + " are one option, and it is set twice");
        }
        return given.stream().findFirst().map(values::get);
    }

    private <T> Optional<List<T>> list(Function<Object, T> reader, String... names) {
        return value(names)
                .map(value -> (value instanceof List<?> list ? list : List.of(value))
                        .stream().map(reader).toList());
    }

    private Type type(Object value, String... names) {
        return value instanceof Type type ? type : typeParser.apply(scalar(value, names));
    }

    private String scalar(Object value, String... names) {
        if (value instanceof List || value instanceof Map) {
            throw invalid("made of plain values", names);
        }
        return value.toString();
    }
}
