package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the values in one place of the sampled rows have in common. */
final class Shape {
    /** The name of the one column of a file whose rows are not objects. */
    private static final String VALUE_COLUMN = "json";

    /** Objects are maps if they have this many keys between them, and each has few of those. */
    private static final int MANY_KEYS = 200;

    private static final int SPARSENESS = 10;
    private static final int MOST_FIELDS = 5_000;

    private enum Kind {
        NOTHING,
        BOOLEAN,
        NUMBER,
        STRING,
        LIST,
        STRUCT,
        MAP,
        MIXED
    }

    /** How many shapes one sample has. */
    private final AtomicInteger census;

    private final Dates dates;
    private final int depth;
    private final Map<String, Shape> fields = new LinkedHashMap<>();
    private final Numbers numbers = new Numbers();
    private Kind kind = Kind.NOTHING;

    /** What the strings are, or what the values of a map were while it was taken for a struct. */
    private Type known = PrimitiveType.NULL;

    private boolean allLikeDates = true;
    private @Nullable Shape element;
    private long objects;
    private long entries;

    /** The last of its parent's objects that had this field. */
    private long lastObject;

    private Shape(AtomicInteger census, Dates dates, int depth) {
        if (census.incrementAndGet() > NestedType.MAX_PARTS) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the rows have over " + NestedType.MAX_PARTS
                            + " different keys. Choose some with the option columns");
        }
        this.census = census;
        this.dates = dates;
        this.depth = depth;
    }

    static Shape ofRows(Dates dates) {
        return new Shape(new AtomicInteger(), dates, 0);
    }

    void addRow(JsonParser parser, int unusedRow) throws IOException {
        boolean isObject = parser.hasToken(JsonToken.START_OBJECT);
        if (kind != Kind.NOTHING && !parser.hasToken(JsonToken.VALUE_NULL) && isObject != isObjects()) {
            throw Typing.mixedRows();
        }
        add(parser);
    }

    boolean isObjects() {
        return kind == Kind.STRUCT || kind == Kind.NOTHING;
    }

    Schema schema() {
        return isObjects() ? new Schema(fields()) : Schema.of(new Field(VALUE_COLUMN, type()));
    }

    List<String> notices() {
        return fields.entrySet().stream()
                .filter(field -> field.getValue().hasDatesAsText())
                .map(field -> "column \"" + field.getKey()
                        + "\" is read as text. If it has dates, give their form, as in dateformat => '%d/%m/%Y'")
                .toList();
    }

    private boolean hasDatesAsText() {
        return kind == Kind.STRING && known == PrimitiveType.VARCHAR && allLikeDates;
    }

    private void add(JsonParser parser) throws IOException {
        Kind seen = switch (parser.currentToken()) {
            case VALUE_NULL -> Kind.NOTHING;
            case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
            case VALUE_STRING -> Kind.STRING;
            case START_ARRAY -> Kind.LIST;
            case START_OBJECT -> kind == Kind.MAP ? kind : Kind.STRUCT;
            default -> Kind.NUMBER;
        };
        if (seen == Kind.NOTHING) {
            return;
        }
        boolean tooDeep = depth >= NestedType.MAX_DEPTH && parser.currentToken().isStructStart();
        kind = (kind == Kind.NOTHING || kind == seen) && !tooDeep ? seen : Kind.MIXED;
        switch (kind) {
            case NUMBER -> numbers.add(parser);
            case STRING -> {
                if (known != PrimitiveType.VARCHAR) {
                    known = JsonTypes.unite(known, JsonTypes.ofString(dates.inIso(parser.getText())));
                }
                allLikeDates = allLikeDates && (known != PrimitiveType.VARCHAR || dates.looksLikeOne(parser.getText()));
            }
            case LIST -> {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    element().add(parser);
                }
            }
            case STRUCT, MAP -> addObject(parser);
            case NOTHING, BOOLEAN, MIXED -> parser.skipChildren();
        }
    }

    private void addObject(JsonParser parser) throws IOException {
        objects++;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            entries++;
            parser.nextToken();
            if (kind == Kind.MAP) {
                element().add(parser);
                continue;
            }
            Shape field = fields.computeIfAbsent(key, _ -> new Shape(census, dates, depth + 1));
            if (field.lastObject == objects) {
                throw Typing.repeatedKey(key);
            }
            field.lastObject = objects;
            field.add(parser);
            boolean sparse = fields.size() >= MANY_KEYS && entries * SPARSENESS < fields.size() * objects;
            if (depth > 0 && (sparse || fields.size() > MOST_FIELDS)) {
                kind = Kind.MAP;
                known = fields.values().stream().map(Shape::type).reduce(known, JsonTypes::unite);
                census.addAndGet(1 - size());
                fields.clear();
            }
        }
    }

    private Shape element() {
        if (element == null) {
            element = new Shape(census, dates, depth + 1);
        }
        return element;
    }

    private int size() {
        return 1
                + (element == null ? 0 : element.size())
                + fields.values().stream().mapToInt(Shape::size).sum();
    }

    private List<Field> fields() {
        return fields.entrySet().stream()
                .map(field -> new Field(field.getKey(), field.getValue().type()))
                .toList();
    }

    private Type type() {
        Type inner = element == null ? PrimitiveType.NULL : element.type();
        return switch (kind) {
            case NOTHING -> PrimitiveType.NULL;
            case BOOLEAN -> PrimitiveType.BOOLEAN;
            case NUMBER -> numbers.type();
            case STRING -> known;
            case LIST -> new ListType(inner);
            case STRUCT -> fields.isEmpty() ? JsonTypes.EMPTY_OBJECT : new StructType(fields());
            case MAP -> new MapType(PrimitiveType.VARCHAR, JsonTypes.unite(known, inner));
            case MIXED -> PrimitiveType.VARCHAR;
        };
    }
}
