package dev.gatun.json;

import dev.gatun.text.TextTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of strings, and the type that reads the JSON of two others. */
final class JsonTypes {
    /** A struct needs a field, so objects that never have a key are maps. */
    static final Type EMPTY_OBJECT = new MapType(PrimitiveType.VARCHAR, PrimitiveType.NULL);

    /** Shorter text such as 1:30 is as likely a score as a time. */
    private static final int SHORTEST_TEMPORAL = "00:00:00".length();

    private static final int LONGEST_TEMPORAL = 48;
    private static final int PLACES_FOR_DOUBLES = 17;

    private JsonTypes() {}

    static Type ofString(String text) {
        return text.length() < SHORTEST_TEMPORAL || text.length() > LONGEST_TEMPORAL
                ? PrimitiveType.VARCHAR
                : TextTypes.temporal(text);
    }

    /** A scan refuses the rare number that the result would round. */
    static Type unite(Type first, Type second) {
        if (first.equals(second)) {
            return first;
        }
        Type both = inOrder(first, second);
        both = both == null ? inOrder(second, first) : both;
        return both == null ? TextTypes.uniteTemporal(first, second) : both;
    }

    private static @Nullable Type inOrder(Type first, Type second) {
        return switch (second) {
            case Type _ when first == PrimitiveType.NULL -> second;
            case PrimitiveType.DOUBLE -> first == PrimitiveType.BIGINT ? second : null;
            case DecimalType _ when first == PrimitiveType.BIGINT -> second;
            case DecimalType decimal when first == PrimitiveType.DOUBLE -> decimal(decimal, PLACES_FOR_DOUBLES);
            case DecimalType decimal when first instanceof DecimalType other -> decimal(decimal, other.scale());
            case ListType list
            when first instanceof ListType other -> new ListType(unite(other.element(), list.element()));
            case StructType _ when first.equals(EMPTY_OBJECT) -> second;
            case StructType struct when first instanceof StructType other -> struct(other, struct);
            case MapType map
            when first instanceof MapType other -> new MapType(map.key(), unite(other.value(), map.value()));
            case MapType map
            when first instanceof StructType struct && !map.equals(EMPTY_OBJECT) ->
                new MapType(map.key(), struct.parts().stream().reduce(map.value(), JsonTypes::unite));
            default -> null;
        };
    }

    private static Type decimal(DecimalType type, int leastScale) {
        return new DecimalType(DecimalType.MAX_PRECISION, Math.max(type.scale(), leastScale));
    }

    private static Type struct(StructType first, StructType second) {
        Map<String, Type> types = new LinkedHashMap<>();
        Stream.concat(first.fields().stream(), second.fields().stream())
                .forEach(field -> types.merge(field.name(), field.type(), JsonTypes::unite));
        return new StructType(types.entrySet().stream()
                .map(field -> new Field(field.getKey(), field.getValue()))
                .toList());
    }
}
