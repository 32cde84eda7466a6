package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.column.Layout;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.TimestampType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/**
 * An Arrow schema, and what each of its columns takes up in a record batch.
 *
 * @param dictionaries how the entries of each dictionary that a readable column uses are stored
 */
public record IpcSchema(List<ArrowField> fields, List<Footprint> footprints, Map<Long, Encoding> dictionaries) {
    private static final int MAX_DEPTH = 128;

    /**
     * What a column and its descendants take up in a record batch's lists.
     *
     * @param views how many of its arrays have further buffers, in a number that each batch gives
     * @param unions how many of its arrays had a validity buffer before version 5 of the format
     */
    record Footprint(int nodes, int buffers, int views, int unions) {
        /** Of a column without children. */
        static Footprint of(Encoding encoding) {
            int buffers = encoding instanceof Encoding.Nulls ? 0 : encoding instanceof Encoding.Offsets ? 3 : 2;
            return new Footprint(1, buffers, encoding instanceof Encoding.Viewed ? 1 : 0, 0);
        }

        Footprint plus(Footprint other) {
            return new Footprint(
                    nodes + other.nodes, buffers + other.buffers, views + other.views, unions + other.unions);
        }
    }

    public static IpcSchema read(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw new GatunException(ErrorCode.UNSUPPORTED, "big-endian Arrow data is not supported");
        }
        Walk walk = new Walk(schema.getByteBuffer().capacity());
        List<ArrowField> fields = new ArrayList<>();
        List<Footprint> footprints = new ArrayList<>();
        Map<Long, Encoding> dictionaries = new HashMap<>();
        for (int index = 0; index < schema.fieldsLength(); index++) {
            Field field = schema.fields(index);
            String name = Objects.requireNonNullElse(field.name(), "");
            try {
                Encoding encoding = TypeReader.encoding(field);
                walk.spend(name.length());
                footprints.add(walk.footprint(field, 0));
                fields.add(new ArrowField(name, encoding));
                if (encoding instanceof Encoding.Coded(Layout _, Encoding entries, long id)
                        && !dictionaries
                                .computeIfAbsent(id, _ -> entries)
                                .type()
                                .equals(entries.type())) {
                    throw Corrupt.data("it shares a dictionary with a column of another type");
                }
            } catch (GatunException failure) {
                throw new GatunException(failure.code(), "column \"" + name + "\": " + failure.getMessage(), failure);
            }
        }
        return new IpcSchema(fields, footprints, dictionaries);
    }

    /** A flatbuffer may refer to one table many times, so a walk is held to a multiple of its size. */
    private static final class Walk {
        private static final int FIELD_COST = 64;
        private long budget;

        Walk(int metadataBytes) {
            budget = 16L * metadataBytes;
        }

        void spend(int cost) {
            budget -= cost;
            if (budget < 0) {
                throw Corrupt.data("the schema describes more than its size can hold");
            }
        }

        Footprint footprint(Field field, int depth) {
            if (depth > MAX_DEPTH) {
                throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "types are nested more than " + MAX_DEPTH + " deep");
            }
            Encoding encoding = TypeReader.encoding(field);
            spend(FIELD_COST);
            if (encoding.type() instanceof TimestampType timestamp && timestamp.zone() != null) {
                spend(timestamp.zone().length());
            }
            if (field.dictionary() != null || !(encoding instanceof Encoding.Opaque)) {
                return Footprint.of(encoding);
            }
            Footprint total = new Footprint(1, ownBuffers(field), 0, field.typeType() == Type.Union ? 1 : 0);
            for (int index = 0; index < field.childrenLength(); index++) {
                total = total.plus(footprint(field.children(index), depth + 1));
            }
            return total;
        }

        private static int ownBuffers(Field field) {
            return switch (field.typeType()) {
                case Type.RunEndEncoded -> 0;
                case Type.Struct_, Type.FixedSizeList -> 1;
                case Type.Union -> TypeReader.details(field, new Union()).mode() == UnionMode.Dense ? 2 : 1;
                case Type.ListView, Type.LargeListView -> 3;
                default -> 2;
            };
        }
    }
}
