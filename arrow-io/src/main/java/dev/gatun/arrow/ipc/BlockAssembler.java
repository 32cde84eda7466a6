package dev.gatun.arrow.ipc;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.ArrayHandle;
import dev.gatun.arrow.array.ArrowArray;
import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.Dictionary;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows one scan's messages in order, and makes blocks of the chosen columns with their dictionaries. */
final class BlockAssembler implements AutoCloseable {
    private final String origin;
    private final IpcSchema schema;
    private final List<Integer> columns;
    private final List<ArrowField> fields;
    private final MemoryPool pool;
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();

    /** For errors: the first column that uses each dictionary. */
    private final Map<Long, ArrowField> users = new HashMap<>();

    BlockAssembler(String origin, IpcSchema schema, List<Integer> columns, MemoryPool pool) {
        this.origin = origin;
        this.schema = schema;
        this.columns = columns;
        this.fields = columns.stream().map(schema.fields()::get).toList();
        this.pool = pool;
        fields.forEach(field -> expect(field.encoding(), field));
    }

    /** A dictionary is empty until it arrives, which may be after batches whose codes are all null. */
    private void expect(Encoding encoding, ArrowField user) {
        if (encoding instanceof Encoding.Coded coded && users.putIfAbsent(coded.id(), user) == null) {
            dictionaries.put(coded.id(), new Dictionary(coded.type(), pool));
            expect(entries(coded.id()), user);
        }
        encoding.children().forEach(child -> expect(child, user));
    }

    private Encoding entries(long id) {
        return requireNonNull(schema.dictionaries().get(id)).encoding();
    }

    /** The message's rows, which the caller must release, or null if it has none. {@code body} is borrowed. */
    @Nullable
    RecordBlock accept(BatchHeader header, Buffer body) {
        if (header.role() != BatchHeader.Role.RECORDS) {
            update(header, body);
            return null;
        }
        return header.rows() == 0
                ? null
                : RecordBlock.collect(
                        origin,
                        fields,
                        header.rows(),
                        index -> handle(
                                fields.get(index).encoding(),
                                header.columns().get(columns.get(index)),
                                header.compression(),
                                body));
    }

    @Override
    public void close() {
        dictionaries.values().forEach(Dictionary::release);
        dictionaries.clear();
    }

    private void update(BatchHeader header, Buffer body) {
        long id = header.dictionaryId();
        Dictionary dictionary = dictionaries.get(id);
        if (dictionary == null) {
            return;
        }
        Encoding entries = entries(id);
        if (header.role() == BatchHeader.Role.DICTIONARY) {
            dictionary.release();
            dictionary = new Dictionary(entries.type(), pool);
            dictionaries.put(id, dictionary);
        }
        try (Scratch scratch = new Scratch(pool)) {
            dictionary.add(
                    scratch.hold(handle(entries, header.columns().getFirst(), header.compression(), body)),
                    0,
                    header.rows());
        } catch (GatunException failure) {
            throw requireNonNull(users.get(id)).locate(origin, failure);
        }
    }

    private ArrayHandle handle(
            Encoding encoding, BatchHeader.Placement placement, Compression compression, Buffer body) {
        Dictionary.Version version = encoding instanceof Encoding.Coded coded
                ? requireNonNull(dictionaries.get(coded.id())).version()
                : null;
        List<ArrayHandle> children = new ArrayList<>();
        try {
            for (Encoding child : encoding.children()) {
                children.add(handle(child, placement.children().get(children.size()), compression, body));
            }
            Function<List<Buffer>, ArrowArray> assemble = buffers ->
                    ArrowArray.of(encoding, placement.rows(), placement.hasNulls(), buffers, version, children);
            if (compression != Compression.NONE) {
                Retained sources = version == null ? body : Retained.all(List.of(body, version.dictionary()));
                return new CompressedArray(compression, placement.slice(body), children, sources, assemble, pool);
            }
            ArrowArray array = assemble.apply(placement.slice(body));
            array.retain();
            return array;
        } finally {
            children.forEach(ArrayHandle::release);
        }
    }
}
