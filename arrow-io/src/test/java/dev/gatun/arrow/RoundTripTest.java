package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.MetadataVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type, in and out by every way, with Arrow Java at the other end. */
class RoundTripTest extends ArrowTestBase {
    private final VectorSchemaRoot root = own(AllTypes.random(500, 1, allocator));
    private final List<List<Object>> expected = objects(root);
    private final ArrowTable table = own(ArrowTable.share(root, null, pool));

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 20})
    void vectorsComeBackUnderDenseAndSparseSelections(int every) throws IOException {
        ArrowReader reader = reader(table, keep(row -> row % every == 0));
        assertThat(reader.getVectorSchemaRoot().getSchema()).isEqualTo(root.getSchema());
        assertThat(objects(reader))
                .isEqualTo(IntStream.range(0, 500)
                        .filter(row -> row % every == 0)
                        .mapToObj(expected::get)
                        .toList());
    }

    @Test
    void slicesAndEmptyVectors() throws IOException {
        for (int[] range : new int[][] {{3, 210}, {64, 9}, {499, 1}, {7, 0}}) {
            VectorSchemaRoot slice = own(root.slice(range[0], range[1]));
            assertThat(objects(reader(own(ArrowTable.of(slice, null, pool)))))
                    .isEqualTo(expected.subList(range[0], range[0] + range[1]));
        }
        assertThat(rows(own(ArrowTable.of(own(VectorSchemaRoot.create(root.getSchema(), allocator)), null, pool))))
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void arrowAndGatunReadWhatGatunWrites(Compression compression) throws IOException {
        byte[] stream = written(table, false, compression);
        Path file = file(written(table, true, compression));
        assertThat(objects(arrowStreamReader(stream))).isEqualTo(expected);
        assertThat(objects(
                        new ArrowFileReader(Files.newByteChannel(file), allocator, CommonsCompressionFactory.INSTANCE)))
                .isEqualTo(expected);
        assertThat(objects(reader(files.open(file)))).isEqualTo(expected);
        assertThat(objects(reader(files.open(file(stream))))).isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource(names = {"LZ4_FRAME", "ZSTD"})
    void gatunReadsWhatArrowWrites(CodecType codec) throws IOException {
        VectorSchemaRoot slice = own(root.slice(150, 60));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowStreamWriter writer = new ArrowStreamWriter(
                slice,
                null,
                Channels.newChannel(bytes),
                IpcOption.DEFAULT,
                CommonsCompressionFactory.INSTANCE,
                codec)) {
            for (int batch = 0; batch < 4; batch++) {
                writer.writeBatch();
            }
        }
        batchRows = 7;
        assertThat(objects(reader(files.open(file(bytes.toByteArray())))))
                .isEqualTo(Collections.nCopies(4, expected.subList(150, 210)).stream()
                        .flatMap(List::stream)
                        .toList());
    }

    @Test
    void streamsFromBeforeTheContinuationMarkerAreRead() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArrowStreamWriter writer = new ArrowStreamWriter(
                root, null, Channels.newChannel(bytes), new IpcOption(true, MetadataVersion.V4))) {
            writer.writeBatch();
        }
        assertThat(objects(reader(files.open(file(bytes.toByteArray()))))).isEqualTo(expected);
    }

    @Test
    void noRowsStillMakeAFileWithItsSchema() throws IOException {
        Path file = file(written(own(ArrowTable.of(own(root.slice(0, 0)), null, pool)), true, Compression.NONE));
        ArrowReader reader = new ArrowFileReader(Files.newByteChannel(file), allocator);
        assertThat(reader.getVectorSchemaRoot().getSchema()).isEqualTo(root.getSchema());
        assertThat(objects(reader)).isEmpty();
        assertThat(rows(files.open(file))).isEmpty();
    }

    @Test
    void cDataStreamsGoInAndOut() throws IOException {
        ArrowReader source = throughC(arrowStreamReader(writtenByArrow(root, null, false, 1)));
        assertThat(objects(throughC(reader(own(new ArrowStreamTable(source, pool))))))
                .isEqualTo(expected);
        try (ArrowReader imported = throughC(reader(table))) {
            assertThat(objects(reader(own(ArrowTable.drain(imported, pool))))).isEqualTo(expected);
        }
    }

    @Test
    void aFailedWriteNamesItsCauseAndClosesTheWriter() throws IOException {
        WritableByteChannel channel = Channels.newChannel(new ByteArrayOutputStream());
        channel.close();
        IpcWriter writer = IpcWriter.stream(channel, table.schema());
        assertFails(ErrorCode.IO, "ClosedChannelException", writer::finish);
        assertFails(ErrorCode.CLOSED, "closed", writer::finish);
    }

    private ArrowReader throughC(ArrowReader reader) {
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            Data.exportArrayStream(allocator, reader, stream);
            return Data.importArrayStream(allocator, stream);
        }
    }
}
