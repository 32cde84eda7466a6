package dev.gatun.function;

import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.function.nested.Mapping;
import dev.gatun.function.nested.TextJoin;
import dev.gatun.function.nested.TextSplit;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds casts from, to and between nested types, out of the casts of their parts. */
public record NestedCasts(Casts casts, boolean orNull) {
    /** Null if there is no such cast. */
    @Nullable
    Expression convert(Expression operand, Type target) {
        Type source = operand.type();
        if (source == PrimitiveType.VARCHAR && target instanceof NestedType nested) {
            Expression split = call(new TextSplit(ofText(nested), nested, orNull), operand);
            return reshape(split, nested, true);
        }
        if (source instanceof NestedType nested && target == PrimitiveType.VARCHAR) {
            return call(new TextJoin(nested, false), reshape(operand, ofText(nested), false));
        }
        if (source instanceof StructType from && target instanceof StructType to) {
            return byName(operand, from, to);
        }
        if (source instanceof ListType from && target instanceof ListType to) {
            boolean clash = from.isFixed() && to.isFixed() && from.fixedSize() != to.fixedSize();
            return clash ? null : reshape(operand, to, !from.isFixed());
        }
        return source instanceof MapType from && target instanceof MapType to
                ? reshape(operand, to, !from.key().equals(to.key()))
                : null;
    }

    /** Casts each part to the one in the same place of {@code target}. */
    private Expression reshape(Expression operand, NestedType target, boolean checks) {
        List<Type> from = ((NestedType) operand.type()).parts();
        List<Type> to = target.parts();
        List<Expression> parts = IntStream.range(0, to.size())
                .mapToObj(index -> cast(new Expression.Input(index, from.get(index)), to.get(index)))
                .toList();
        return reshape(operand, target, parts, checks);
    }

    /** What lies inside is JSON if it is nested itself, and otherwise its cast to text, as a map's key always is. */
    public Expression toJson(Expression operand) {
        NestedType source = (NestedType) operand.type();
        List<Expression> parts = new ArrayList<>();
        for (Type type : source.parts()) {
            boolean isKey = source instanceof MapType && parts.isEmpty();
            Expression part = new Expression.Input(parts.size(), type);
            parts.add(type instanceof NestedType && !isKey ? toJson(part) : cast(part, PrimitiveType.VARCHAR));
        }
        return call(new TextJoin(source, true), reshape(operand, ofText(source), parts, false));
    }

    private Expression reshape(Expression operand, NestedType target, List<Expression> parts, boolean checks) {
        return call(
                switch (target) {
                    case StructType struct -> new Mapping.OfFields(name(), struct, parts);
                    case ListType list ->
                        new Mapping.OfElements(name(), list, parts.getFirst(), checks && list.isFixed(), orNull);
                    case MapType map -> {
                        Expression old = new Expression.Input(0, ((MapType) operand.type()).element());
                        Expression entry = call(new Mapping.OfFields(name(), map.element(), parts), old);
                        yield new Mapping.OfElements(name(), map, entry, checks, orNull);
                    }
                },
                operand);
    }

    /** A field that the source lacks is null. They must have one in common. */
    private @Nullable Expression byName(Expression operand, StructType from, StructType to) {
        if (from.isRowFor(to)) {
            return reshape(operand, to, false);
        }
        List<Expression> fields = new ArrayList<>();
        boolean related = from.fields().isEmpty();
        for (Field field : to.fields()) {
            int place = fields.size();
            boolean inPlace = place < from.fields().size()
                    && from.fields().get(place).name().equals(field.name());
            int index = inPlace ? place : from.indexOf(field.name());
            related |= index >= 0;
            fields.add(
                    index < 0
                            ? Constants.nullOf(field.type())
                            : cast(
                                    new Expression.Input(
                                            index, from.fields().get(index).type()),
                                    field.type()));
        }
        return related ? call(new Mapping.OfFields(name(), to, fields), operand) : null;
    }

    private static NestedType ofText(NestedType type) {
        Type text = PrimitiveType.VARCHAR;
        return switch (type) {
            case ListType _ -> new ListType(text);
            case MapType _ -> new MapType(text, text);
            case StructType(List<Field> fields) ->
                new StructType(fields.stream()
                        .map(field -> new Field(field.name(), text))
                        .toList());
        };
    }

    private Expression cast(Expression part, Type target) {
        return orNull ? casts.tryCast(part, target) : casts.cast(part, target);
    }

    private String name() {
        return orNull ? "TRY_CAST" : "CAST";
    }

    private static Expression call(ColumnFunction function, Expression operand) {
        return new Expression.ColumnCall(function, List.of(operand));
    }
}
