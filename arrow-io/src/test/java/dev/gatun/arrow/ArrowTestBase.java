package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.column.Bits;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.scan.TableSource;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.type.CollectionType;
import dev.gatun.type.NestedType;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Scans tables with a hand-built pipeline, and fails any test that leaves memory behind. */
abstract class ArrowTestBase {
    final MemoryPool pool = new MemoryPool(1L << 30);
    final RootAllocator allocator = new RootAllocator();
    final WorkerPool workers = new WorkerPool(3);
    final IpcFiles files = new IpcFiles(pool);
    int batchRows = 100;

    @TempDir
    Path folder;

    private final List<AutoCloseable> owned = new ArrayList<>();
    private int fileCount;

    @AfterEach
    void everythingIsFreed() throws Exception {
        for (AutoCloseable resource : owned.reversed()) {
            resource.close();
        }
        files.close();
        workers.close();
        assertThat(pool.usedBytes()).as("bytes left in the pool").isZero();
        assertThat(allocator.getAllocatedMemory()).as("bytes left in Arrow").isZero();
        allocator.close();
        pool.close();
    }

    /** Closes {@code resource} when the test ends. */
    <T extends AutoCloseable> T own(T resource) {
        owned.add(resource);
        return resource;
    }

    static List<Integer> flatColumns(TableSource table) {
        return IntStream.range(0, table.schema().size())
                .filter(index -> !(table.schema().field(index).type() instanceof OpaqueType))
                .boxed()
                .toList();
    }

    Results<ArrowBlock> start(TableSource table, List<Integer> columns, Operator... operators) {
        ArrowSink sink = new ArrowSink(table.schema().select(columns));
        return Results.start(
                new Resources(workers, pool, batchRows),
                new Pipeline<>(table.scan(columns), List.of(operators), sink, Pipeline.Delivery.ORDERED),
                Duration.ofSeconds(60));
    }

    ResultReader reader(TableSource table, Operator... operators) {
        return new ResultReader(table.schema(), start(table, flatColumns(table), operators), allocator, () -> {});
    }

    /** The rows of every column that can be read. */
    List<List<Value>> rows(TableSource table, Operator... operators) {
        List<Integer> columns = flatColumns(table);
        return rows(start(table, columns, operators), columns.size());
    }

    static List<List<Value>> rows(Results<ArrowBlock> results, int width) {
        List<List<Value>> rows = new ArrayList<>();
        try (results) {
            for (ArrowBlock block = results.next(); block != null; block = results.next()) {
                for (int row = 0; row < block.rows(); row++) {
                    List<Value> values = new ArrayList<>();
                    for (int column = 0; column < width; column++) {
                        values.add(block.getValue(column, row));
                    }
                    rows.add(values);
                }
                block.release();
            }
        }
        return rows;
    }

    /** As {@link #rows}, with each nested value that is not null as the list of its parts. */
    List<List<Object>> trees(TableSource table, Operator... operators) {
        List<Integer> columns = flatColumns(table);
        List<List<Object>> rows = new ArrayList<>();
        try (Results<ArrowBlock> results = start(table, columns, operators)) {
            for (ArrowBlock block = results.next(); block != null; block = results.next()) {
                rows.addAll(trees(block, table.schema().select(columns).types()));
            }
        }
        return rows;
    }

    /** Releases the block. */
    private static List<List<Object>> trees(ArrowBlock block, List<Type> types) {
        List<List<Object>> rows = Stream.<List<Object>>generate(ArrayList::new)
                .limit(block.rows())
                .toList();
        for (int column = 0; column < types.size() && !rows.isEmpty(); column++) {
            Type type = types.get(column);
            List<List<Object>> inside = type instanceof NestedType
                    ? trees(block.inside(column), new Schema(TypeWriter.children(type)).types())
                    : null;
            int[] offsets = new int[rows.size() + 1];
            if (type instanceof CollectionType) {
                block.copyOffsets(column, offsets);
            }
            for (int row = 0; row < rows.size(); row++) {
                if (inside == null || block.isNull(column, row)) {
                    rows.get(row).add(block.getValue(column, row));
                } else if (type instanceof StructType) {
                    rows.get(row).add(inside.get(row));
                } else {
                    rows.get(row)
                            .add(inside.subList(offsets[row], offsets[row + 1]).stream()
                                    .map(List::getFirst)
                                    .toList());
                }
            }
        }
        block.release();
        return rows;
    }

    /** The first column, as text. */
    List<String> texts(TableSource table, Operator... operators) {
        return texts(rows(table, operators));
    }

    static List<String> texts(List<List<Value>> rows) {
        return rows.stream()
                .map(row -> switch (row.getFirst()) {
                    case Value.Null _ -> null;
                    case Value.Integral integral -> integral.bits().toString();
                    case Value.Floating floating -> String.valueOf(floating.number());
                    case Value.Bytes bytes -> bytes.text();
                })
                .toList();
    }

    /** Keeps the rows whose number in their batch passes {@code test}. */
    static Operator keep(IntPredicate test) {
        return (_, _) -> (batch, scratch) -> {
            Buffer bitmap = Bits.filled(batch.size(), false, scratch);
            for (int row = 0; row < batch.size(); row++) {
                Bits.set(bitmap.address(), row, test.test(row));
            }
            batch.narrow(batch.selection().and(bitmap, scratch));
            return batch;
        };
    }

    /** What Arrow's own vectors show, row by row. */
    static List<List<Object>> objects(ArrowReader reader) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        try (reader) {
            while (reader.loadNextBatch()) {
                rows.addAll(objects(reader.getVectorSchemaRoot()));
            }
        }
        return rows;
    }

    static List<List<Object>> objects(VectorSchemaRoot root) {
        return IntStream.range(0, root.getRowCount())
                .mapToObj(row -> root.getFieldVectors().stream()
                        .map(vector -> vector.getObject(row))
                        .map(value ->
                                value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value)
                        .toList())
                .toList();
    }

    VarCharVector strings(String... values) {
        VarCharVector vector = own(new VarCharVector("text", allocator));
        fill(vector, values);
        return vector;
    }

    static void fill(VarCharVector vector, String... values) {
        vector.reset();
        for (int row = 0; row < values.length; row++) {
            if (values[row] != null) {
                vector.setSafe(row, values[row].getBytes(StandardCharsets.UTF_8));
            }
        }
        vector.setValueCount(values.length);
    }

    VectorSchemaRoot numbers(long first, int count) {
        BigIntVector vector = own(new BigIntVector("n", allocator));
        vector.allocateNew(count);
        for (int row = 0; row < count; row++) {
            vector.set(row, first + row);
        }
        vector.setValueCount(count);
        return VectorSchemaRoot.of(vector);
    }

    static List<String> counting(long first, long count) {
        return LongStream.range(first, first + count).mapToObj(Long::toString).toList();
    }

    /** {@code root} {@code batches} times over, as Arrow Java writes it. */
    static byte[] writtenByArrow(
            VectorSchemaRoot root, DictionaryProvider dictionaries, boolean fileFormat, int batches)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowWriter writer = fileFormat
                ? new ArrowFileWriter(root, dictionaries, Channels.newChannel(bytes))
                : new ArrowStreamWriter(root, dictionaries, bytes)) {
            for (int batch = 0; batch < batches; batch++) {
                writer.writeBatch();
            }
        }
        return bytes.toByteArray();
    }

    byte[] written(TableSource table, boolean fileFormat, Compression compression) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Results<ArrowBlock> results = start(table, flatColumns(table));
                IpcWriter writer = fileFormat
                        ? IpcWriter.file(Channels.newChannel(bytes), table.schema(), compression)
                        : IpcWriter.stream(Channels.newChannel(bytes), table.schema(), compression)) {
            for (ArrowBlock block = results.next(); block != null; block = results.next()) {
                writer.write(block);
                block.release();
            }
            writer.finish();
        }
        return bytes.toByteArray();
    }

    ArrowReader arrowStreamReader(byte[] bytes) {
        return new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator, CommonsCompressionFactory.INSTANCE);
    }

    Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("data" + fileCount++ + ".arrow"), bytes);
    }

    static GatunException assertFails(ErrorCode code, String cause, ThrowingCallable action) {
        GatunException failure = catchThrowableOfType(GatunException.class, action);
        assertThat(failure).hasMessageContaining(cause);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure;
    }
}
