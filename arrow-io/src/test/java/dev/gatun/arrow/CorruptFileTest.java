package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.pipeline.Results;
import dev.gatun.scan.TableSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged files give rows or a clear error, in little memory. */
class CorruptFileTest extends ArrowTestBase {
    private static final int ROUNDS = Integer.getInteger("gatun.corruptions", 1200);
    private static final int[] WORDS = {0, -1, 1, 8, 1 << 20, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyKindOfBuffer(boolean fileFormat) throws IOException {
        ArrowType.Int index = new ArrowType.Int(8, true);
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, index);
        TinyIntVector codes = own(new TinyIntVector("coded", new FieldType(true, index, encoding), allocator));
        ViewVarCharVector views = own(new ViewVarCharVector("views", allocator));
        ListVector lists = own(ListVector.empty("lists", allocator));
        lists.addOrGetVector(FieldType.nullable(index));
        for (int row = 0; row < 5; row++) {
            codes.setSafe(row, row % 2);
            views.setSafe(row, "vi€w".repeat(row).getBytes(StandardCharsets.UTF_8));
        }
        List<FieldVector> vectors = List.of(
                lists,
                codes,
                views,
                strings("é", null, "more than twelve bytes"),
                numbers(0, 6).getVector(0));
        VectorSchemaRoot root = new VectorSchemaRoot(vectors);
        root.setRowCount(6);
        DictionaryProvider provider =
                new DictionaryProvider.MapDictionaryProvider(new Dictionary(strings("yes", null), encoding));
        byte[] bytes = writtenByArrow(root, provider, fileFormat, 2);
        damage(bytes);
        truncate(bytes, fileFormat ? Set.of() : Set.of(0, 6, 12));
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void compressedBodies(Compression compression) throws IOException {
        String[] texts = IntStream.range(0, 400)
                .mapToObj(row -> row % 7 == 0 ? null : "row " + row * row % 1000)
                .toArray(String[]::new);
        VectorSchemaRoot root =
                VectorSchemaRoot.of(strings(texts), numbers(0, texts.length).getVector(0));
        damage(written(own(ArrowTable.share(root, null, pool)), false, compression));
    }

    @Test
    void everyType() throws IOException {
        damage(written(
                own(ArrowTable.share(own(AllTypes.random(2, 3, allocator)), null, pool)), true, Compression.NONE));
    }

    private void damage(byte[] original) throws IOException {
        Random random = new Random(original.length);
        int failures = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = original.clone();
            for (int change = random.nextInt(2); change < 2; change++) {
                int at = random.nextInt(bytes.length - 4);
                switch (random.nextInt(3)) {
                    case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                    case 1 -> bytes[at] = (byte) random.nextInt();
                    default ->
                        ByteBuffer.wrap(bytes)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(at & -4, WORDS[random.nextInt(WORDS.length)]);
                }
            }
            failures += countRows(bytes) < 0 ? 1 : 0;
        }
        assertThat(failures).isBetween(ROUNDS / 10, ROUNDS - 1);
        assertThat(pool.peakBytes()).isLessThan(128 << 20);
    }

    /** A stream may end between two messages, with the rows before that. */
    private void truncate(byte[] bytes, Set<Integer> validCounts) throws IOException {
        List<Integer> counts = new ArrayList<>();
        for (int length = 0; length < bytes.length; length += length % 8 == 0 ? 3 : 5) {
            int count = countRows(Arrays.copyOf(bytes, length));
            if (count >= 0) {
                counts.add(count);
            }
        }
        assertThat(counts).hasSizeLessThan(5);
        assertThat(Set.copyOf(counts)).isEqualTo(validCounts);
    }

    /** -1 after a clear error. */
    private int countRows(byte[] bytes) throws IOException {
        Path file = file(bytes);
        int rows = 0;
        try {
            TableSource table = files.open(file);
            assertThatNoException()
                    .isThrownBy(() -> table.statistics()
                            .ifPresent(statistics -> flatColumns(table).forEach(statistics::column)));
            try (Results<ArrowBlock> results = start(table, flatColumns(table))) {
                for (ArrowBlock block = results.next(); block != null; block = results.next()) {
                    rows += block.rows();
                    block.release();
                }
            }
            return rows;
        } catch (GatunException failure) {
            if (!Set.of(ErrorCode.INVALID_DATA, ErrorCode.UNSUPPORTED, ErrorCode.LIMIT_EXCEEDED)
                    .contains(failure.code())) {
                throw failure;
            }
            assertThat(failure).hasMessageStartingWith(file.toString());
            return -1;
        } finally {
            Files.delete(file);
        }
    }
}
