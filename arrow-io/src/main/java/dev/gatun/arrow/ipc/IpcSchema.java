package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;

/**
 * An Arrow schema, and what each of its columns takes up in a record batch.
 *
 * @param dictionaries each dictionary that a readable column uses, at any depth
 */
public record IpcSchema(List<ArrowField> fields, List<Footprint> footprints, Map<Long, Entries> dictionaries) {
    public static final int MAX_DEPTH = 128;

    /**
     * What an array takes up in a record batch's lists.
     *
     * @param isView whether it has further buffers, in a number that each batch gives
     * @param isUnion whether it had a validity buffer before version 5 of the format
     */
    record Footprint(int buffers, boolean isView, boolean isUnion, List<Footprint> children) {}

    /** How a dictionary's entries are stored. */
    record Entries(Encoding encoding, Footprint footprint) {}

    public static IpcSchema read(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw new GatunException(ErrorCode.UNSUPPORTED, "big-endian Arrow data is not supported");
        }
        Walk walk = new Walk(schema.getByteBuffer().capacity());
        List<ArrowField> fields = new ArrayList<>();
        List<Footprint> footprints = new ArrayList<>();
        for (int index = 0; index < schema.fieldsLength(); index++) {
            Field field = schema.fields(index);
            String name = Objects.requireNonNullElse(field.name(), "");
            try {
                footprints.add(walk.footprint(field, 0));
                Encoding encoding = TypeReader.encoding(field);
                fields.add(new ArrowField(name, encoding));
                walk.addDictionaries(field, encoding);
            } catch (GatunException failure) {
                throw new GatunException(failure.code(), "column \"" + name + "\": " + failure.getMessage(), failure);
            }
        }
        return new IpcSchema(fields, footprints, walk.dictionaries);
    }

    public static GatunException tooDeep() {
        return new GatunException(ErrorCode.LIMIT_EXCEEDED, "types are nested more than " + MAX_DEPTH + " deep");
    }

    /** A flatbuffer may refer to one table many times, so a walk is held to a multiple of its size. */
    private static final class Walk {
        private static final int FIELD_COST = 64;
        private static final Footprint CODES = new Footprint(2, false, false, List.of());

        final Map<Long, Entries> dictionaries = new HashMap<>();
        private long budget;

        Walk(int metadataBytes) {
            budget = 32L * metadataBytes;
        }

        Footprint footprint(Field field, int depth) {
            Footprint values = values(field, depth);
            return field.dictionary() == null ? values : CODES;
        }

        void addDictionaries(Field field, Encoding encoding) {
            Encoding values = encoding;
            if (encoding instanceof Encoding.Coded coded) {
                values = coded.entries();
                Entries known =
                        dictionaries.computeIfAbsent(coded.id(), _ -> new Entries(coded.entries(), values(field, 0)));
                if (!known.encoding().type().equals(values.type())) {
                    throw Corrupt.data("it shares a dictionary with a column of another type");
                }
            }
            for (int index = 0; index < values.children().size(); index++) {
                addDictionaries(field.children(index), values.children().get(index));
            }
        }

        private Footprint values(Field field, int depth) {
            if (depth > MAX_DEPTH) {
                throw tooDeep();
            }
            byte kind = field.typeType();
            String zone = kind == Type.Timestamp
                    ? TypeReader.details(field, new Timestamp()).timezone()
                    : null;
            budget -= FIELD_COST + length(field.name()) + length(zone);
            if (budget < 0) {
                throw Corrupt.data("the schema describes more than its size can hold");
            }
            List<Footprint> children = new ArrayList<>();
            for (int index = 0; index < field.childrenLength(); index++) {
                children.add(footprint(field.children(index), depth + 1));
            }
            return new Footprint(
                    ownBuffers(field), kind == Type.Utf8View || kind == Type.BinaryView, kind == Type.Union, children);
        }

        private static long length(@Nullable String text) {
            return text == null ? 0 : text.length();
        }

        private static int ownBuffers(Field field) {
            return switch (field.typeType()) {
                case Type.Null, Type.RunEndEncoded -> 0;
                case Type.Struct_, Type.FixedSizeList -> 1;
                case Type.Union -> TypeReader.details(field, new Union()).mode() == UnionMode.Dense ? 2 : 1;
                case Type.Utf8, Type.LargeUtf8, Type.Binary, Type.LargeBinary, Type.ListView, Type.LargeListView -> 3;
                default -> 2;
            };
        }
    }
}
