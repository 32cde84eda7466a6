package dev.gatun.parquet;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;

/** A file's columns, from the flat list of elements in its footer. */
public final class FileSchema {
    /** A list takes two groups. */
    private static final int MAX_GROUP_DEPTH = 2 * NestedType.MAX_DEPTH + 1;

    private final ArrowHints hints;
    private final boolean binaryAsString;
    private final List<SchemaNode> columns;
    private final Schema schema;
    private int leafCount;

    /** @param binaryAsString whether a byte array with no annotation is text */
    public FileSchema(FileMetaData file, boolean binaryAsString) {
        this.hints = ArrowHints.read(file);
        this.binaryAsString = binaryAsString;
        Iterator<SchemaElement> rest = file.schema.iterator();
        Tree root = tree(rest, "", 0);
        if (rest.hasNext()) {
            throw corrupt("it has elements that belong to no group");
        }
        this.columns = fields(root, 0, 0);
        this.schema = new Schema(named(root, columns));
    }

    public Schema schema() {
        return schema;
    }

    public SchemaNode column(int index) {
        return columns.get(index);
    }

    /** How many chunks each row group must have. */
    public int leafCount() {
        return leafCount;
    }

    /** @param leaf the index of a primitive's chunks; -1 for a group */
    private record Tree(SchemaElement element, String path, int leaf, List<Tree> children) {
        boolean is(FieldRepetitionType repetition) {
            return element.repetition_type == repetition;
        }

        boolean holdsOneRepeated() {
            return children.size() == 1 && children.getFirst().is(FieldRepetitionType.REPEATED);
        }

        boolean isList() {
            return element.converted_type == ConvertedType.LIST
                    || (element.isSetLogicalType() && element.logicalType.isSetLIST());
        }

        boolean isMap() {
            return element.converted_type == ConvertedType.MAP
                    || element.converted_type == ConvertedType.MAP_KEY_VALUE
                    || (element.isSetLogicalType() && element.logicalType.isSetMAP());
        }
    }

    private Tree tree(Iterator<SchemaElement> rest, String parent, int depth) {
        if (!rest.hasNext()) {
            throw corrupt("a group claims more fields than there are");
        }
        if (depth > MAX_GROUP_DEPTH) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a column is nested more than " + NestedType.MAX_DEPTH + " levels deep");
        }
        SchemaElement element = rest.next();
        String path = (depth <= 1 ? "" : parent + ".") + element.name;
        List<Tree> children = new ArrayList<>();
        while (children.size() < element.num_children) {
            children.add(tree(rest, path, depth + 1));
        }
        boolean isLeaf = depth > 0 && children.isEmpty() && element.isSetType();
        return new Tree(element, path, isLeaf ? leafCount++ : -1, children);
    }

    private List<SchemaNode> fields(Tree group, int definition, int repetition) {
        return group.children.stream()
                .map(child -> field(child, definition, repetition))
                .toList();
    }

    /** The levels are those of what holds the field. */
    private SchemaNode field(Tree field, int definition, int repetition) {
        if (field.is(FieldRepetitionType.REPEATED)) {
            return listOf(content(field, definition + 1, repetition + 1), definition);
        }
        return content(field, field.is(FieldRepetitionType.OPTIONAL) ? definition + 1 : definition, repetition);
    }

    /** One value of a field, whose own repetition is already counted in the levels. */
    private SchemaNode content(Tree field, int definition, int repetition) {
        if (field.leaf >= 0) {
            LeafType values = hints.refine(field.leaf, LeafType.of(field.element, binaryAsString));
            return values.type() instanceof OpaqueType opaque
                    ? new SchemaNode.Opaque(opaque)
                    : new SchemaNode.Leaf(field.leaf, field.path, field.element, values, definition, repetition);
        }
        if (field.element.isSetLogicalType() && field.element.logicalType.isSetVARIANT()) {
            return new SchemaNode.Opaque(new OpaqueType("VARIANT"));
        }
        if (field.holdsOneRepeated() && field.isList()) {
            return listOf(element(field, definition + 1, repetition + 1), definition);
        }
        return field.holdsOneRepeated() && field.isMap()
                ? map(field.children.getFirst(), definition, repetition)
                : struct(field, definition, repetition);
    }

    /** In older files the repeated field is the element itself. The format's rules for LIST tell the two apart. */
    private SchemaNode element(Tree list, int definition, int repetition) {
        Tree repeated = list.children.getFirst();
        boolean isElement = repeated.children.size() != 1
                || repeated.holdsOneRepeated()
                || repeated.element.name.equals("array")
                || repeated.element.name.equals(list.element.name + "_tuple");
        return isElement
                ? content(repeated, definition, repetition)
                : field(repeated.children.getFirst(), definition, repetition);
    }

    private SchemaNode map(Tree entry, int definition, int repetition) {
        if (entry.children.size() == 1) {
            return listOf(field(entry.children.getFirst(), definition + 1, repetition + 1), definition);
        }
        SchemaNode entries = content(entry, definition + 1, repetition + 1);
        if (entries instanceof SchemaNode.Struct(StructType _, int level, List<SchemaNode> pair) && pair.size() == 2) {
            MapType type = new MapType(pair.getFirst().type(), pair.getLast().type());
            return new SchemaNode.Repeated(type, definition, new SchemaNode.Struct(type.element(), level, pair));
        }
        return listOf(entries, definition);
    }

    private SchemaNode struct(Tree group, int definition, int repetition) {
        List<SchemaNode> fields = fields(group, definition, repetition);
        if (fields.isEmpty()) {
            return new SchemaNode.Opaque(new OpaqueType("STRUCT with no fields"));
        }
        return fields.stream()
                .filter(SchemaNode.Opaque.class::isInstance)
                .findFirst()
                .map(field -> holding("STRUCT", field))
                .orElseGet(() -> new SchemaNode.Struct(new StructType(named(group, fields)), definition, fields));
    }

    private static SchemaNode listOf(SchemaNode element, int definition) {
        return element instanceof SchemaNode.Opaque
                ? holding("LIST", element)
                : new SchemaNode.Repeated(new ListType(element.type()), definition, element);
    }

    private static SchemaNode holding(String container, SchemaNode opaque) {
        return new SchemaNode.Opaque(new OpaqueType(container + " of " + opaque.type()));
    }

    private static List<Field> named(Tree group, List<SchemaNode> fields) {
        return IntStream.range(0, fields.size())
                .mapToObj(index -> new Field(
                        group.children.get(index).element.name,
                        fields.get(index).type()))
                .toList();
    }

    private static GatunException corrupt(String cause) {
        return Corrupt.data("the schema in the footer is corrupt: " + cause);
    }
}
