package dev.gatun.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.gatun.arrow.array.ArrayHandle;
import dev.gatun.arrow.array.ArrowArray;
import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Dictionary;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.arrow.ipc.IpcSchema;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Takes record batches from a caller's vectors, and leaves the vectors as they are. */
final class VectorIntake implements AutoCloseable {
    /** A dictionary, and the array that it was last seen as. */
    private record Seen(Dictionary dictionary, ArrowArray array) {
        void release() {
            dictionary.release();
            array.release();
        }
    }

    private final String origin;
    private final DictionaryProvider provider;
    private final boolean share;
    private final MemoryPool pool;
    private final List<Object> vectorTypes;
    private final List<ArrowField> fields;
    private final Map<Long, Seen> dictionaries = new HashMap<>();

    /** @param share whether to retain the vectors' buffers rather than copy them */
    VectorIntake(
            String origin,
            VectorSchemaRoot root,
            @Nullable DictionaryProvider provider,
            boolean share,
            MemoryPool pool) {
        this.origin = origin;
        this.provider = provider != null ? provider : new DictionaryProvider.MapDictionaryProvider();
        this.share = share;
        this.pool = pool;
        this.vectorTypes = typesOf(root);
        // Through Arrow's wire form, so that vectors and files share one mapping of types.
        FlatBufferBuilder builder = new FlatBufferBuilder();
        try {
            builder.finish(new Schema(IntStream.range(0, vectorTypes.size())
                            .mapToObj(index -> wireField(
                                    root.getSchema().getFields().get(index),
                                    root.getVector(index).getField(),
                                    0))
                            .toList())
                    .getSchema(builder));
            this.fields = IpcSchema.read(org.apache.arrow.flatbuf.Schema.getRootAsSchema(builder.dataBuffer()))
                    .fields();
        } catch (GatunException failure) {
            throw new GatunException(failure.code(), origin + ": " + failure.getMessage(), failure);
        }
    }

    List<ArrowField> fields() {
        return fields;
    }

    List<Integer> allColumns() {
        return IntStream.range(0, fields.size()).boxed().toList();
    }

    /** The given columns of the root's present rows, which the caller must release. */
    RecordBlock take(VectorSchemaRoot root, List<Integer> columns) {
        if (!typesOf(root).equals(vectorTypes)) {
            throw Corrupt.data(origin + ": the columns of a batch differ from those of the schema");
        }
        int rows = root.getRowCount();
        List<ArrowField> chosen = columns.stream().map(fields::get).toList();
        return RecordBlock.collect(origin, chosen, rows, index -> {
            Encoding encoding = chosen.get(index).encoding();
            if (encoding instanceof Encoding.Opaque) {
                return new ArrowArray(encoding, rows, null, List.of(), null, List.of());
            }
            try (Scratch scratch = new Scratch(pool)) {
                return keep(borrow(root.getVector(columns.get(index)), encoding, rows, scratch));
            }
        });
    }

    @Override
    public void close() {
        dictionaries.values().forEach(Seen::release);
        dictionaries.clear();
    }

    private static List<Object> typesOf(VectorSchemaRoot root) {
        return root.getFieldVectors().stream()
                .map(vector -> typeOf(vector.getField()))
                .toList();
    }

    /** Without names, which Arrow's vectors change as they see fit. */
    private static Object typeOf(Field field) {
        // A union gains children as it is written.
        List<Field> children = field.getType() instanceof ArrowType.Union ? List.of() : field.getChildren();
        return List.of(
                field.getType(), children.stream().map(VectorIntake::typeOf).toList());
    }

    /** In memory, an encoded field has the type of its codes; on the wire, that of its entries. */
    private Field wireField(Field declared, Field stored, int depth) {
        if (depth > IpcSchema.MAX_DEPTH) {
            throw IpcSchema.tooDeep();
        }
        DictionaryEncoding encoding =
                declared.getDictionary() != null ? declared.getDictionary() : stored.getDictionary();
        Field values = stored;
        if (encoding != null) {
            if (!(stored.getType() instanceof ArrowType.Int codes) || provider.lookup(encoding.getId()) == null) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT,
                        "column \"%s\" needs integer codes, and dictionary %d in a DictionaryProvider"
                                .formatted(declared.getName(), encoding.getId()));
            }
            encoding = new DictionaryEncoding(encoding.getId(), false, codes);
            values = entriesOf(encoding.getId()).getField();
        }
        List<Field> children = new ArrayList<>();
        boolean alike = encoding == null
                && declared.getChildren().size() == values.getChildren().size();
        for (Field child : values.getChildren()) {
            children.add(wireField(alike ? declared.getChildren().get(children.size()) : child, child, depth + 1));
        }
        return new Field(declared.getName(), new FieldType(true, values.getType(), encoding), children);
    }

    private FieldVector entriesOf(long id) {
        org.apache.arrow.vector.dictionary.Dictionary dictionary = provider.lookup(id);
        if (dictionary == null) {
            throw Corrupt.data("dictionary " + id + " is missing");
        }
        return dictionary.getVector();
    }

    /** The dictionary as it is now: the one seen before, if that has at most grown. */
    private Dictionary.Version follow(Encoding.Coded coded, Scratch scratch) {
        FieldVector vector = entriesOf(coded.id());
        ArrowArray now = borrow(vector, coded.entries(), vector.getValueCount(), scratch);
        Seen before = dictionaries.get(coded.id());
        Dictionary dictionary;
        int known = 0;
        if (before != null && now.continues(before.array())) {
            dictionary = before.dictionary();
            known = before.array().length();
            if (known == now.length()) {
                return dictionary.version();
            }
        } else {
            dictionary = scratch.hold(new Dictionary(coded.type(), pool));
        }
        dictionary.add(now, known, now.length());
        // At once, because Arrow's readers append deltas in place.
        dictionary.decode();
        dictionaries.put(coded.id(), new Seen(dictionary, keep(now)));
        dictionary.retain();
        if (before != null) {
            before.release();
        }
        return dictionary.version();
    }

    private ArrowArray keep(ArrowArray borrowed) {
        if (!share) {
            return borrowed.copy(pool);
        }
        borrowed.retain();
        return borrowed;
    }

    /** The vector's first {@code rows}, alive until {@code scratch} is reset. */
    private ArrowArray borrow(FieldVector vector, Encoding encoding, int rows, Scratch scratch) {
        Dictionary.Version version = encoding instanceof Encoding.Coded coded ? follow(coded, scratch) : null;
        FieldVector storage = vector;
        while (storage instanceof ExtensionTypeVector<?> extension) {
            storage = extension.getUnderlyingVector();
        }
        if (rows < 0 || storage.getValueCount() < rows) {
            throw Corrupt.data(
                    "the vector has " + storage.getValueCount() + " values, and its batch " + rows + " rows");
        }
        try {
            List<Buffer> buffers = new ArrayList<>();
            for (ArrowBuf buffer : storage.getFieldBuffers()) {
                // Arrow keeps the written size of every buffer but those that views point into.
                boolean whole = encoding instanceof Encoding.Viewed && buffers.size() >= 2;
                long size = whole ? buffer.capacity() : Math.clamp(buffer.writerIndex(), 0, buffer.capacity());
                buffers.add(hold(buffer, size, scratch));
            }
            List<ArrayHandle> children = new ArrayList<>();
            for (Encoding inner : encoding.children()) {
                FieldVector child = storage.getChildrenFromFields().get(children.size());
                children.add(borrow(child, inner, child.getValueCount(), scratch));
            }
            return ArrowArray.of(encoding, rows, storage.getNullCount() > 0, buffers, version, children);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | IllegalStateException failure) {
            throw new GatunException(
                    ErrorCode.INVALID_DATA,
                    "the vector is closed, or its offsets or length pass its buffers: " + failure.getMessage(),
                    failure);
        }
    }

    private static Buffer hold(ArrowBuf buffer, long size, Scratch scratch) {
        ReferenceManager owner = buffer.getReferenceManager();
        owner.retain();
        Buffer held = scratch.hold(Buffer.wrap(buffer.memoryAddress(), size, Buffer.Origin.FOREIGN, owner::release));
        // Retaining does nothing for memory that Arrow does not own.
        return ReferenceManager.NO_OP.equals(owner) && size > 0 ? ArrowArray.copy(held, scratch) : held;
    }
}
