package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.gatun.arrow.ipc.Compression;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Results;
import dev.gatun.scan.TableSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it lets no one change a mapped file, and has no mkfifo")
class IpcFilesTest extends ArrowTestBase {
    private byte[] numbersFile(long first, int count) throws IOException {
        return writtenByArrow(numbers(first, count), null, true, 1);
    }

    @Test
    void otherFilesAreRefusedByName() throws IOException {
        Map<String, String> causes = Map.of(
                "", "empty",
                "PAR1....PAR1", "Parquet",
                "FEA1....FEA1", "Feather V1",
                "a,b\n1,2\n", "not an Arrow IPC file",
                "x", "not an Arrow IPC file",
                "ARROW1\0\0", "truncated");
        for (Map.Entry<String, String> entry : causes.entrySet()) {
            Path file = file(entry.getKey().getBytes(StandardCharsets.UTF_8));
            assertThatThrownBy(() -> files.open(file))
                    .isInstanceOf(GatunException.class)
                    .hasMessageStartingWith(file + ": ")
                    .hasMessageContaining(entry.getValue());
        }
        assertFails(ErrorCode.NOT_FOUND, "absent: no such file", () -> files.open(folder.resolve("absent")));
        assertFails(ErrorCode.IO, "a directory", () -> files.open(folder));
    }

    @Test
    void bigEndianDataIsRefused() throws IOException {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int schema = Schema.createSchema(builder, Endianness.Big, 0, 0, 0);
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
        byte[] message = builder.sizedByteArray();
        Path file = file(ByteBuffer.allocate(8 + message.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(-1)
                .putInt(message.length)
                .put(message)
                .array());
        assertFails(ErrorCode.UNSUPPORTED, "big-endian", () -> files.open(file));
    }

    @Test
    void theBuffersOfNestedColumnsAreSkipped() throws IOException {
        Field views = Field.nullable("item", ArrowType.Utf8View.INSTANCE);
        List<FieldVector> vectors = new ArrayList<>();
        for (ArrowType type : List.of(
                ArrowType.Struct.INSTANCE,
                ArrowType.List.INSTANCE,
                ArrowType.LargeList.INSTANCE,
                ArrowType.ListView.INSTANCE,
                new ArrowType.FixedSizeList(2),
                new ArrowType.Union(UnionMode.Sparse, new int[] {0}),
                new ArrowType.Union(UnionMode.Dense, new int[] {0}))) {
            Field child = type instanceof ArrowType.Union ? Field.nullable("i", new ArrowType.Int(32, true)) : views;
            FieldVector nested =
                    own(new Field("nested", FieldType.nullable(type), List.of(child)).createVector(allocator));
            nested.allocateNew();
            nested.setValueCount(1);
            vectors.add(nested);
        }
        ViewVarCharVector flat = own(new ViewVarCharVector("flat", allocator));
        flat.setSafe(0, "after all the nested columns".getBytes(StandardCharsets.UTF_8));
        flat.setValueCount(1);
        vectors.add(flat);
        TableSource table = files.open(file(writtenByArrow(new VectorSchemaRoot(vectors), null, true, 1)));
        assertThat(texts(rows(start(table, List.of(vectors.size() - 1)), 1)))
                .containsExactly("after all the nested columns");
    }

    @Test
    void aFileRewrittenAfterPlanningIsReadAsItNowIs() throws Exception {
        Path file = file(numbersFile(0, 100));
        // Long enough for the cache to trust the file's times.
        Thread.sleep(50);
        TableSource table = files.open(file);
        assertThat(texts(table)).isEqualTo(counting(0, 100));
        FileTime modified = Files.getLastModifiedTime(file);
        for (int count : new int[] {99, 100, 7, 3000}) {
            Files.write(file, numbersFile(count, count));
            Files.setLastModifiedTime(file, modified);
            assertThat(texts(table)).isEqualTo(counting(count, count));
        }
        Files.write(file, writtenByArrow(VectorSchemaRoot.of(strings("text")), null, true, 1));
        assertFails(ErrorCode.IO, "columns have changed", () -> rows(table));
        Files.delete(file);
        assertFails(ErrorCode.NOT_FOUND, "no such file", () -> rows(table));
    }

    @Test
    void aScanKeepsItsFileThroughRenameEvictionAndClose() throws IOException {
        Path file = file(numbersFile(0, 300));
        Results<ArrowBlock> results = start(files.open(file), List.of(0));
        Files.move(file(numbersFile(9, 9)), file, StandardCopyOption.ATOMIC_MOVE);
        for (int other = 0; other < 20; other++) {
            assertThat(texts(files.open(file(numbersFile(other, 1))))).isEqualTo(counting(other, 1));
        }
        files.close();
        assertThat(texts(rows(results, 1))).isEqualTo(counting(0, 300));
        assertFails(ErrorCode.CLOSED, "closed", () -> files.open(file));
    }

    @Test
    void aFileChangedDuringAScanFailsIt() throws Exception {
        Path file = file(numbersFile(0, 300));
        Thread.sleep(50);
        Results<ArrowBlock> results = start(files.open(file), List.of(0));
        Files.write(file, numbersFile(1, 300), StandardOpenOption.WRITE);
        assertFails(ErrorCode.IO, file + ": the file was changed", () -> rows(results, 1));
    }

    @Test
    void onlyTheColumnsAndBatchesInUseAreDecompressed() throws IOException {
        batchRows = 4096;
        byte[] bytes;
        try (ArrowTable table = ArrowTable.share(numbers(0, 16 << 16), null, pool)) {
            bytes = written(table, true, Compression.ZSTD);
        }
        Path file = file(bytes);
        try (MemoryPool small = new MemoryPool(4 << 20);
                IpcFiles limited = new IpcFiles(small)) {
            assertThat(rows(limited.open(file), keep(_ -> false))).isEmpty();
            assertThat(small.peakBytes()).isZero();
            assertThat(texts(limited.open(file), keep(row -> row == 1)))
                    .isEqualTo(IntStream.range(0, 256)
                            .mapToObj(batch -> Integer.toString(4096 * batch + 1))
                            .toList());
            assertThat(small.usedBytes()).isZero();
        }
    }

    @Test
    void bytesAfterAStreamAreNotIgnored() throws IOException {
        byte[] stream = writtenByArrow(numbers(0, 5), null, false, 1);
        Path file = file(stream);
        Files.write(file, stream, StandardOpenOption.APPEND);
        assertFails(ErrorCode.INVALID_DATA, "follow the end of the stream", () -> files.open(file));
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void aPipeIsReadOnce(Compression compression) throws Exception {
        byte[] bytes = written(
                own(ArrowTable.of(numbers(0, 20_000), null, pool)), compression == Compression.LZ4, compression);
        Path pipe = pipe(bytes, new CountDownLatch(0));
        TableSource table = files.open(pipe);
        assertThat(files.open(pipe)).isSameAs(table);
        assertThat(texts(table)).isEqualTo(counting(0, 20_000));
        assertFails(ErrorCode.CLOSED, "only once", () -> rows(table));
    }

    @Test
    void aPipeCutInsideAMessageFails() throws Exception {
        byte[] bytes = writtenByArrow(numbers(0, 100), null, false, 2);
        for (int missing : new int[] {1, 6, 9, 850}) {
            Path pipe = pipe(Arrays.copyOf(bytes, bytes.length - missing), new CountDownLatch(0));
            assertFails(ErrorCode.INVALID_DATA, pipe + ": truncated", () -> rows(files.open(pipe)));
            Files.delete(pipe);
        }
    }

    @Test
    void anIdlePipeDeliversItsRowsAndCanBeClosed() throws Exception {
        byte[] bytes = writtenByArrow(numbers(0, 3), null, false, 1);
        CountDownLatch end = new CountDownLatch(1);
        try (Results<ArrowBlock> results =
                start(files.open(pipe(Arrays.copyOf(bytes, bytes.length - 8), end)), List.of(0))) {
            ArrowBlock block = results.next();
            assertThat(block.getLong(0, 2)).isEqualTo(2);
            block.release();
        }
        end.countDown();
    }

    /** A named pipe that gives {@code bytes}, and ends when {@code end} opens. */
    private Path pipe(byte[] bytes, CountDownLatch end) throws Exception {
        Path pipe = folder.resolve("pipe");
        assumeTrue(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor() == 0, "mkfifo failed");
        Thread.ofPlatform().daemon().start(() -> {
            try (OutputStream out = Files.newOutputStream(pipe)) {
                out.write(bytes);
                end.await();
            } catch (IOException | InterruptedException failure) {
                throw new IllegalStateException(failure);
            }
        });
        return pipe;
    }
}
