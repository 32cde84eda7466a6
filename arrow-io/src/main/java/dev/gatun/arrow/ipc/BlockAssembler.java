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

    BlockAssembler(String origin, IpcSchema schema, List<Integer> columns, MemoryPool pool) {
        this.origin = origin;
        this.schema = schema;
        this.columns = columns;
        this.fields = columns.stream().map(schema.fields()::get).toList();
        this.pool = pool;
        for (ArrowField field : fields) {
            // Empty until it arrives, which may be after batches whose codes are all null.
            if (field.encoding() instanceof Encoding.Coded coded) {
                dictionaries.computeIfAbsent(coded.id(), _ -> new Dictionary(coded.type(), pool));
            }
        }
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
                        index -> handle(fields.get(index).encoding(), header, columns.get(index), body));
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
        Encoding entries = requireNonNull(schema.dictionaries().get(id));
        if (header.role() == BatchHeader.Role.DICTIONARY) {
            dictionary.release();
            dictionary = new Dictionary(entries.type(), pool);
            dictionaries.put(id, dictionary);
        }
        try (Scratch scratch = new Scratch(pool)) {
            dictionary.add(scratch.hold(handle(entries, header, 0, body)), 0, header.rows());
        } catch (GatunException failure) {
            throw fields.stream()
                    .filter(field -> field.encoding() instanceof Encoding.Coded coded && coded.id() == id)
                    .findFirst()
                    .orElseThrow()
                    .locate(origin, failure);
        }
    }

    private ArrayHandle handle(Encoding encoding, BatchHeader header, int column, Buffer body) {
        BatchHeader.Placement placement = header.columns().get(column);
        Dictionary.Version version = encoding instanceof Encoding.Coded coded
                ? requireNonNull(dictionaries.get(coded.id())).version()
                : null;
        Function<List<Buffer>, ArrowArray> assemble =
                buffers -> ArrowArray.of(encoding, header.rows(), placement.hasNulls(), buffers, version);
        if (header.compression() != Compression.NONE) {
            Retained sources = version == null ? body : Retained.all(List.of(body, version.dictionary()));
            return new CompressedArray(header.compression(), placement.slice(body), sources, assemble, pool);
        }
        ArrowArray array = assemble.apply(placement.slice(body));
        array.retain();
        return array;
    }
}
