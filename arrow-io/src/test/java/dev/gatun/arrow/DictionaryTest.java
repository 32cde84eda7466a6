package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.pipeline.Operator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Dictionaries that change between batches. */
class DictionaryTest extends ArrowTestBase {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final WriteChannel channel = new WriteChannel(Channels.newChannel(bytes));

    @BeforeEach
    void writeSchema() throws IOException {
        FieldType type = new FieldType(true, ArrowType.Utf8.INSTANCE, new DictionaryEncoding(3, false, null));
        MessageSerializer.serialize(channel, new Schema(List.of(new Field("coded", type, null))));
    }

    @Test
    void replacementsAndDeltasApplyFromTheirPlace() throws IOException {
        entries(false, "red", "a colour with a long name");
        codes(1, 0, null);
        codes(0);
        entries(true, "green");
        codes(2, 1);
        entries(true, null, "red");
        codes(3, 4, 2);
        entries(false, "blu", "another colour, just long");
        codes(0, 1);
        String[] expected = {
            "a colour with a long name",
            "red",
            null,
            "red",
            "green",
            "a colour with a long name",
            null,
            "red",
            "green",
            "blu",
            "another colour, just long"
        };
        byte[] stream = bytes.toByteArray();
        assertThat(texts(files.open(file(stream)))).containsExactly(expected);
        assertThat(texts(own(new ArrowStreamTable(arrowStreamReader(stream), pool))))
                .containsExactly(expected);
        assertThat(texts(own(ArrowTable.drain(own(arrowStreamReader(stream)), pool))))
                .containsExactly(expected);
    }

    @Test
    void batchesShareADictionaryThatIsSentAgainUnchanged() throws IOException {
        for (int batch = 0; batch < 5; batch++) {
            entries(false, "x", "y");
            codes(1, 0);
        }
        ArrowReader imported;
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            Data.exportArrayStream(allocator, arrowStreamReader(bytes.toByteArray()), stream);
            imported = own(Data.importArrayStream(allocator, stream));
        }
        Set<FlatColumn> seen = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
        Operator watch = (_, _) -> (batch, _) -> {
            seen.add(((DictionaryColumn) batch.column(0)).dictionary());
            return batch;
        };
        assertThat(String.join("", texts(own(ArrowTable.drain(imported, pool)), watch)))
                .isEqualTo("yx".repeat(5));
        assertThat(seen).hasSize(1);
    }

    @Test
    void manyDeltasTakeLinearMemory() throws IOException {
        for (int entry = 0; entry < 1000; entry++) {
            entries(entry > 0, Integer.toString(entry));
            codes(entry);
        }
        ArrowTable table = own(ArrowTable.drain(own(arrowStreamReader(bytes.toByteArray())), pool));
        assertThat(pool.usedBytes()).isLessThan(100_000);
        assertThat(texts(table)).isEqualTo(counting(0, 1000));
        assertThat(texts(files.open(file(bytes.toByteArray())))).isEqualTo(counting(0, 1000));
    }

    @Test
    void nullCodesMayComeBeforeTheDictionary() throws IOException {
        codes(null, null);
        entries(false, "late");
        codes(0);
        assertThat(texts(files.open(file(bytes.toByteArray())))).containsExactly(null, null, "late");
    }

    @Test
    void aCodeMayNotReferToALaterDelta() throws IOException {
        entries(false, "first");
        codes(1);
        entries(true, "second");
        Path file = file(bytes.toByteArray());
        assertFails(ErrorCode.INVALID_DATA, file + ", column \"coded\": code 1", () -> rows(files.open(file)));
    }

    private void entries(boolean delta, String... values) throws IOException {
        try (ArrowDictionaryBatch batch = new ArrowDictionaryBatch(3, unload(strings(values)), delta)) {
            MessageSerializer.serialize(channel, batch);
        }
    }

    private void codes(Integer... values) throws IOException {
        IntVector vector = new IntVector("coded", allocator);
        for (int row = 0; row < values.length; row++) {
            if (values[row] != null) {
                vector.setSafe(row, values[row]);
            }
        }
        vector.setValueCount(values.length);
        try (ArrowRecordBatch batch = unload(vector)) {
            MessageSerializer.serialize(channel, batch);
        }
    }

    private static ArrowRecordBatch unload(FieldVector vector) {
        try (vector) {
            return new VectorUnloader(VectorSchemaRoot.of(vector)).getRecordBatch();
        }
    }
}
