package dev.gatun.dataset;

import dev.gatun.file.ReadFormat;
import dev.gatun.type.Field;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The columns of some files, matched by name, each with the type that holds its values in all of them. */
final class Columns {
    /** @param origin a file that needs the type */
    private record Known(Field field, String origin) {}

    private final ReadFormat format;
    private final Map<String, Known> known = new LinkedHashMap<>();

    Columns(ReadFormat format) {
        this.format = format;
    }

    /** What columns are matched by: the name in any case, and for a repeated name which repeat it is. */
    static List<String> keys(List<Field> fields) {
        Map<String, Integer> repeats = new HashMap<>();
        return fields.stream()
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .map(name -> repeats.merge(name, 1, Integer::sum) + ":" + name)
                .toList();
    }

    /** Adds a file's columns, but for those that {@code overridden} has the keys of. */
    void add(Schema schema, String file, List<String> overridden) {
        List<String> keys = keys(schema.fields());
        for (int column = 0; column < keys.size(); column++) {
            if (!overridden.contains(keys.get(column))) {
                known.merge(keys.get(column), new Known(schema.field(column), file), this::unite);
            }
        }
    }

    List<Field> fields() {
        return known.values().stream()
                .map(Known::field)
                .map(field -> field.type() == PrimitiveType.NULL
                        ? new Field(field.name(), format.typeWithoutValues())
                        : field)
                .toList();
    }

    static Optional<Type> unite(ReadFormat format, Type first, Type second) {
        if (first.equals(second) || second == PrimitiveType.NULL) {
            return Optional.of(first);
        }
        return first == PrimitiveType.NULL ? Optional.of(second) : format.unite(first, second);
    }

    /** A column that has no common type is refused only if a query reads it. */
    private Known unite(Known first, Known second) {
        Type one = first.field().type();
        Type other = second.field().type();
        Type both = one instanceof OpaqueType
                ? one
                : unite(format, one, other)
                        .orElseGet(() -> new OpaqueType(
                                "%s in %s but %s in %s".formatted(one, first.origin(), other, second.origin())));
        return both.equals(one) ? first : new Known(new Field(first.field().name(), both), second.origin());
    }
}
