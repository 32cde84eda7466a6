package dev.gatun.type;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Named fields, in order. A file's names may repeat, or differ only by case. */
public record StructType(List<Field> fields) implements NestedType {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z_0-9]*");

    public StructType {
        fields = List.copyOf(fields);
        Nesting.check(fields.stream().map(Field::type).toList());
    }

    public static StructType of(Field... fields) {
        return new StructType(List.of(fields));
    }

    @Override
    public List<Type> parts() {
        return fields.stream().map(Field::type).toList();
    }

    /** The first field spelled exactly so, or else the first that differs only by case, or else -1. */
    public int indexOf(String name) {
        int loose = -1;
        for (int index = 0; index < fields.size(); index++) {
            String own = fields.get(index).name();
            if (own.equals(name)) {
                return index;
            }
            if (loose < 0 && own.equalsIgnoreCase(name)) {
                loose = index;
            }
        }
        return loose;
    }

    /** What a row such as {@code (a, b)} calls its field at {@code index}, as in PostgreSQL. */
    public static String rowField(int index) {
        return "f" + (index + 1);
    }

    /** Whether this is a row's type and {@code other} has as many fields but none of its names, so that they pair up in order. */
    public boolean isRowFor(StructType other) {
        return fields.size() == other.fields.size()
                && IntStream.range(0, fields.size())
                        .allMatch(index ->
                                fields.get(index).name().equals(rowField(index)) && other.indexOf(rowField(index)) < 0);
    }

    @Override
    public String toString() {
        return fields.stream()
                .map(field -> quoted(field.name()) + " " + field.type())
                .collect(Collectors.joining(", ", "STRUCT(", ")"));
    }

    private static String quoted(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
