package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The mapping between Java's lists, maps and records and SQL's lists, maps and structs, both ways. */
final class NestedValues {
    private NestedValues() {}

    /** Reads a row that is not null, as an unmodifiable list or map. A struct is a map of its fields, in order. */
    static Object read(HeapColumn column, int row) {
        List<HeapColumn> children = column.children();
        if (column.type() instanceof ListType) {
            List<@Nullable Object> elements = new ArrayList<>(column.length(row));
            for (int element = column.start(row); element < column.start(row + 1); element++) {
                elements.add(orNull(children.getFirst(), element));
            }
            return Collections.unmodifiableList(elements);
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        if (column.type() instanceof StructType(List<Field> fields)) {
            for (int index = 0; index < fields.size(); index++) {
                String name = fields.get(index).name();
                for (int repeat = 1; entries.containsKey(name); repeat++) {
                    name = fields.get(index).name() + "_" + repeat;
                }
                entries.put(name, orNull(children.get(index), row));
            }
        } else {
            List<HeapColumn> parts = children.getFirst().children();
            for (int entry = column.start(row); entry < column.start(row + 1); entry++) {
                // Of a file's repeated keys, the first counts, as it does in SQL.
                Object key = orNull(parts.getFirst(), entry);
                if (!entries.containsKey(key)) {
                    entries.put(key, orNull(parts.getLast(), entry));
                }
            }
        }
        return Collections.unmodifiableMap(entries);
    }

    private static @Nullable Object orNull(HeapColumn column, int row) {
        return column.isNull(row) ? null : JavaValues.read(column, row);
    }

    /** What turns a value that {@link #read} gave into {@code target}, part by part; null if nothing can. */
    static @Nullable UnaryOperator<Object> conversion(Field field, java.lang.reflect.Type target, ZoneId zone) {
        Class<?> raw = Conversion.erasure(target);
        if (field.type() instanceof ListType list) {
            Conversion element = new Conversion(
                    new Field(field.name() + "[]", list.element()),
                    raw.isArray() ? raw.getComponentType() : argument(target, 0),
                    zone);
            if (raw.isArray()) {
                return value -> toArray((List<?>) value, element);
            }
            return raw.isAssignableFrom(List.class)
                    ? value -> ((List<?>) value).stream().map(element::apply).toList()
                    : null;
        }
        if (field.type() instanceof StructType struct && raw.isRecord()) {
            RowMapper<?> mapper = new RowMapper<>(raw, new Schema(struct.fields()), zone);
            return value -> requireNonNull(mapper.map(new ArrayList<>(((Map<?, ?>) value).values())::get));
        }
        if (!raw.isAssignableFrom(Map.class)) {
            return null;
        }
        Type keyType = field.type() instanceof MapType map ? map.key() : PrimitiveType.VARCHAR;
        Conversion key = new Conversion(new Field(field.name() + ".key", keyType), argument(target, 0), zone);
        List<Conversion> values = (field.type() instanceof MapType map
                        ? List.of(map.value())
                        : ((StructType) field.type()).parts())
                .stream()
                        .map(type ->
                                new Conversion(new Field(field.name() + ".value", type), argument(target, 1), zone))
                        .toList();
        return value -> {
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            ((Map<?, ?>) value)
                    .forEach((name, part) -> converted.put(
                            key.apply(name),
                            values.get(converted.size() % values.size()).apply(part)));
            return Collections.unmodifiableMap(converted);
        };
    }

    private static Object toArray(List<?> elements, Conversion element) {
        Object array = Array.newInstance(element.target(), elements.size());
        for (int index = 0; index < elements.size(); index++) {
            Array.set(array, index, element.apply(elements.get(index)));
        }
        return array;
    }

    private static java.lang.reflect.Type argument(java.lang.reflect.Type generic, int index) {
        return generic instanceof ParameterizedType type && index < type.getActualTypeArguments().length
                ? type.getActualTypeArguments()[index]
                : Object.class;
    }

    /** A collection or an array as a list, and a map as a map. Its parts take the type that they have in common. */
    static Value toValue(Object value) {
        return ConstantEvaluator.evaluate(expression(value, new TypeRules(ZoneOffset.UTC, Instant.EPOCH), 0));
    }

    static boolean isNested(@Nullable Object value) {
        return value instanceof Collection
                || value instanceof Map
                || (value != null && value.getClass().isArray() && !(value instanceof byte[]));
    }

    private static Expression expression(@Nullable Object value, TypeRules rules, int depth) {
        if (value == null || !isNested(value)) {
            Value plain = JavaValues.toValue(value);
            // A cast settles its type: a Long stays a BIGINT, and a String stays text.
            return rules.cast(new Expression.Literal(plain), plain.type());
        }
        if (depth == NestedType.MAX_DEPTH) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a value is nested more than " + depth + " levels deep");
        }
        if (value instanceof Map<?, ?> map) {
            return rules.call(
                    "map", List.of(expression(map.keySet(), rules, depth), expression(map.values(), rules, depth)));
        }
        Object array = value instanceof Collection<?> collection ? collection.toArray() : value;
        List<Expression> elements = IntStream.range(0, Array.getLength(array))
                .mapToObj(index -> expression(Array.get(array, index), rules, depth + 1))
                .toList();
        return rules.call("list_value", elements);
    }
}
