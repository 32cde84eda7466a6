package dev.gatun.parquet;

import dev.gatun.type.CollectionType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;

/** A column or a part of one. A {@code definition} is the least definition level at which it is not null. */
public sealed interface SchemaNode {
    Type type();

    int definition();

    /** The primitive columns that it is stored in. */
    default Stream<Leaf> leaves() {
        return switch (this) {
            case Leaf leaf -> Stream.of(leaf);
            case Struct struct -> struct.fields.stream().flatMap(SchemaNode::leaves);
            case Repeated repeated -> repeated.element.leaves();
            case Opaque _ -> Stream.empty();
        };
    }

    /**
     * @param index its place among a row group's column chunks
     * @param repetition how many lists it lies in
     */
    record Leaf(int index, String path, SchemaElement element, LeafType values, int definition, int repetition)
            implements SchemaNode {
        @Override
        public Type type() {
            return values.type();
        }
    }

    record Struct(StructType type, int definition, List<SchemaNode> fields) implements SchemaNode {}

    /** A list or a map. It is empty at level {@code definition}, and has elements above that. */
    record Repeated(CollectionType type, int definition, SchemaNode element) implements SchemaNode {}

    /** Something that the engine has no type for, or that holds such a thing. */
    record Opaque(OpaqueType type) implements SchemaNode {
        @Override
        public int definition() {
            return 0;
        }
    }
}
