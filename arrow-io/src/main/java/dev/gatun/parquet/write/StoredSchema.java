package dev.gatun.parquet.write;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.parquet.ArrowHints;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** The tree of a file's columns, depth first. All is optional but a map's keys, and lists have three levels. */
final class StoredSchema {
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<Leaf> leaves = new ArrayList<>();
    private final Optional<KeyValue> hints;

    /** A node's path, and the levels of a value that is there. */
    private record Place(List<String> path, FieldRepetitionType kind, int definition, int repetition) {
        Place child(String name, FieldRepetitionType childKind) {
            return new Place(
                    Stream.concat(path.stream(), Stream.of(name)).toList(),
                    childKind,
                    definition + (childKind == FieldRepetitionType.REQUIRED ? 0 : 1),
                    repetition + (childKind == FieldRepetitionType.REPEATED ? 1 : 0));
        }
    }

    StoredSchema(Schema schema) {
        if (schema.size() == 0) {
            throw new GatunException(ErrorCode.UNSUPPORTED, "a Parquet file needs at least one column");
        }
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        Place root = new Place(List.of(), FieldRepetitionType.REQUIRED, 0, 0);
        this.hints = ArrowHints.write(new Schema(addFields(schema.fields(), root)));
    }

    Optional<KeyValue> hints() {
        return hints;
    }

    List<SchemaElement> elements() {
        return elements;
    }

    List<Leaf> leaves() {
        return leaves;
    }

    /** Readers find a column by its path, so a repeated name gets a suffix. */
    private List<Field> addFields(List<Field> fields, Place parent) {
        Set<String> given = fields.stream().map(Field::name).collect(Collectors.toSet());
        Map<String, Integer> suffixes = new HashMap<>();
        List<Field> added = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            if (suffixes.putIfAbsent(name, 0) != null) {
                while (given.contains(name)) {
                    name = field.name() + "_" + suffixes.merge(field.name(), 1, Integer::sum);
                }
            }
            added.add(new Field(name, add(field.type(), parent.child(name, FieldRepetitionType.OPTIONAL))));
        }
        return added;
    }

    /** Returns the type with its names as stored, and its lists of any size. */
    private Type add(Type type, Place place) {
        SchemaElement element = addElement(place);
        return switch (type) {
            case OpaqueType _ -> throw Leaf.error(place.path, ErrorCode.UNSUPPORTED, type + " is not supported");
            case StructType(List<Field> fields) -> {
                if (fields.isEmpty()) {
                    throw Leaf.error(place.path, ErrorCode.UNSUPPORTED, "a struct needs at least one field");
                }
                element.setNum_children(fields.size());
                yield new StructType(addFields(fields, place));
            }
            case ListType list -> {
                element.setLogicalType(LogicalType.LIST(new org.apache.parquet.format.ListType()));
                element.setConverted_type(ConvertedType.LIST).setNum_children(1);
                Place entry = addRepeated(place, "list", 1);
                yield new ListType(add(list.element(), entry.child("element", FieldRepetitionType.OPTIONAL)));
            }
            case MapType(Type key, Type value) -> {
                element.setLogicalType(LogicalType.MAP(new org.apache.parquet.format.MapType()));
                element.setConverted_type(ConvertedType.MAP).setNum_children(1);
                Place entry = addRepeated(place, "key_value", 2);
                yield new MapType(
                        add(key, entry.child("key", FieldRepetitionType.REQUIRED)),
                        add(value, entry.child("value", FieldRepetitionType.OPTIONAL)));
            }
            default -> {
                StoredTypes.describe(type, element);
                leaves.add(new Leaf(place.path, type, element, place.definition, place.repetition));
                yield type;
            }
        };
    }

    private Place addRepeated(Place parent, String name, int children) {
        Place place = parent.child(name, FieldRepetitionType.REPEATED);
        addElement(place).setNum_children(children);
        return place;
    }

    private SchemaElement addElement(Place place) {
        elements.add(new SchemaElement(place.path.getLast()).setRepetition_type(place.kind));
        return elements.getLast();
    }
}
