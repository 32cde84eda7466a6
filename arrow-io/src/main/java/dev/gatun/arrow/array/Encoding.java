package dev.gatun.arrow.array;

import dev.gatun.column.Layout;
import dev.gatun.type.CollectionType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;

/** How an Arrow array stores its values, and the type that they have in the engine. */
public sealed interface Encoding {
    Type type();

    /** How the arrays directly inside this one are stored. */
    default List<Encoding> children() {
        return List.of();
    }

    /** No buffers: every row is null. */
    record Nulls() implements Encoding {
        @Override
        public Type type() {
            return PrimitiveType.NULL;
        }
    }

    /** Booleans, or numbers that the engine reads where they are. */
    record Plain(Type type, Layout layout) implements Encoding {}

    /** Values of {@code width} bytes, in a form that the engine lacks. */
    record Converted(Type type, int width, Conversion conversion) implements Encoding {}

    /** Strings end to end, between offsets of {@code width} bytes. */
    record Offsets(Type type, int width) implements Encoding {}

    /** Strings as views into any number of buffers. */
    record Viewed(Type type) implements Encoding {}

    record FixedBinary(int width) implements Encoding {
        @Override
        public Type type() {
            return PrimitiveType.BLOB;
        }
    }

    /** Indexes into the dictionary {@code id}. */
    record Coded(Layout index, Encoding entries, long id) implements Encoding {
        @Override
        public Type type() {
            return entries.type();
        }
    }

    /** @param width the bytes of an offset, or for {@link Kind#FIXED} the length of every list */
    record Lists(CollectionType type, Kind kind, int width, Encoding element) implements Encoding {
        public enum Kind {
            OFFSETS,
            /** An offset and a size for each, in any order. */
            VIEWS,
            FIXED
        }

        @Override
        public List<Encoding> children() {
            return List.of(element);
        }
    }

    record Fields(StructType type, List<Encoding> children) implements Encoding {}

    /** No buffers: where each run of equal values ends, and then its value. */
    record Runs(List<Encoding> children) implements Encoding {
        @Override
        public Type type() {
            return children.getLast().type();
        }
    }

    /** Never decoded. */
    record Opaque(OpaqueType type) implements Encoding {}
}
