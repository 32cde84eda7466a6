package dev.gatun;

import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rare and corrupt Parquet, under a memory limit that no false claim fits in. */
class ParquetBytesTest extends EngineFixture {
    private final Gatun small = open(Gatun.builder().memoryLimit("16MB"));
    private int files;

    @TempDir
    Path folder;

    @Test
    void bitPackedLevelsStartAtTheHighestBit() throws IOException {
        HandMadeParquet file = new HandMadeParquet(ints().setRepetition_type(OPTIONAL), 4);
        file.data(4, PLAIN, "90 07000000 08000000").data_page_header.definition_level_encoding = Encoding.BIT_PACKED;
        assertThat(read(file.bytes(), "true")).containsExactly("7", "null", "null", "8");
    }

    @Test
    void aListMayGoOnInTheNextPage() throws IOException {
        HandMadeParquet file = new HandMadeParquet(ints().setRepetition_type(REPEATED), 2);
        file.data(1, PLAIN, "02000000 0200 02000000 0201 01000000");
        file.data(1, PLAIN, "02000000 0201 02000000 0201 02000000");
        file.data(2, PLAIN, "02000000 0301 02000000 0401 03000000 04000000");
        assertThat(read(file.bytes(), "true")).containsExactly("[1, 2, 3]", "[4]");
    }

    @Test
    void oldBoundsOfStringsAreIgnored() throws IOException {
        HandMadeParquet file = new HandMadeParquet(strings(), 3);
        file.data(3, PLAIN, "01000000 61 02000000 c3a9 02000000 c380");
        // As signed bytes, both letters with accents come before a.
        file.chunk.setStatistics(new Statistics().setMin(new byte[] {-61, -128}).setMax(new byte[] {'a'}));
        assertThat(read(file.bytes(), "c = 'é'")).containsExactly("é");
        assertThat(read(file.bytes(), "c = 'a'")).containsExactly("a");
    }

    @Test
    void aTypeThatTheEngineLacksIsRefusedByName() throws IOException {
        HandMadeParquet file = new HandMadeParquet(
                strings().setConverted_type(ConvertedType.DECIMAL).setPrecision(50), 1);
        file.data(1, PLAIN, "01000000 01");
        assertFails(ErrorCode.UNSUPPORTED, "DECIMAL(50,0)", () -> read(file.bytes(), "true"));
        assertThat(rows(small.sql("SELECT count(*) FROM '" + save(file.bytes()) + "'")))
                .containsExactly("1");
    }

    @Test
    void corruptPagesNameFileColumnAndCause() {
        assertCorrupt(ints(), "ends before its values", file -> file.data(2, PLAIN, "01000000"));
        assertCorrupt(ints(), "fewer than the group's 2 rows", file -> file.data(1, PLAIN, "01000000"));
        assertCorrupt(ints(), "more than the group's 2 rows", file -> file.data(1 << 30, PLAIN, "01000000"));
        assertCorrupt(
                ints(), "outside the file", file -> file.data(2, PLAIN, "00").setCompressed_page_size(1 << 30));
        assertCorrupt(ints(), "has none", file -> file.data(2, Encoding.RLE_DICTIONARY, "01 0400"));
        assertCorrupt(
                ints(), "deltas of 65 bits", file -> file.data(2, Encoding.DELTA_BINARY_PACKED, "8001 01 02 00 00 41"));
        assertCorrupt(
                ints().setConverted_type(ConvertedType.INT_8),
                "out of the range",
                file -> file.data(2, PLAIN, "00010000 00000000"));
        assertCorrupt(strings(), "ends before its values", file -> file.data(2, PLAIN, "ffffffff 00000000"));
        assertCorrupt(strings(), "not valid UTF-8", file -> file.data(2, PLAIN, "01000000 c3 01000000 a9"));
        for (int entries : new int[] {1, 1 << 30}) {
            assertCorrupt(strings(), entries == 1 ? "past the 1 entries" : "claims 1073741824 entries", file -> {
                file.page(PageType.DICTIONARY_PAGE, "01000000 61")
                        .setDictionary_page_header(new DictionaryPageHeader(entries, PLAIN));
                file.data(2, Encoding.RLE_DICTIONARY, "01 0401");
            });
        }
        for (CompressionCodec codec : CompressionCodec.values()) {
            if (codec != CompressionCodec.LZO) {
                assertCorrupt(ints(), "page", file -> {
                    file.chunk.codec = codec;
                    file.data(2, PLAIN, "0102030405060708").setUncompressed_page_size(Integer.MAX_VALUE);
                });
            }
        }
    }

    @Test
    void corruptFootersAreRefusedBeforeTheyTakeMemoryOrStack() throws IOException {
        Map.of(
                        "1502 19fc ffffffff07",
                        "claims more bytes",
                        "68 ffffffff07",
                        "claims more bytes",
                        "fc".repeat(100_000),
                        "nest",
                        "f9" + "19".repeat(100_000),
                        "nest")
                .forEach((hex, cause) -> {
                    byte[] ending = HandMadeParquet.ending(HexFormat.of().parseHex(hex.replace(" ", "")));
                    byte[] file = ByteBuffer.allocate(4 + ending.length)
                            .putInt(0x50415231)
                            .put(ending)
                            .array();
                    assertFails(ErrorCode.INVALID_DATA, cause, () -> read(file, "true"));
                });
        HandMadeParquet file = new HandMadeParquet(ints(), 1);
        file.data(1, PLAIN, "01000000");
        byte[] whole = file.bytes();
        assertFails(ErrorCode.INVALID_DATA, "truncated", () -> read(Arrays.copyOf(whole, whole.length - 1), "true"));
        file.footer.row_groups.getFirst().num_rows = Long.MAX_VALUE;
        assertFails(ErrorCode.INVALID_DATA, "which its columns do not have", () -> read(file.bytes(), "true"));
    }

    private void assertCorrupt(SchemaElement column, String cause, Consumer<HandMadeParquet> pages) {
        HandMadeParquet file = new HandMadeParquet(column, 2);
        pages.accept(file);
        for (String said : List.of(".parquet: column \"c\", row group 0: ", cause)) {
            assertFails(ErrorCode.INVALID_DATA, said, () -> read(file.bytes(), "true"));
        }
    }

    private List<String> read(byte[] file, String condition) throws IOException {
        return rows(small.sql("SELECT c FROM '" + save(file) + "' WHERE " + condition));
    }

    private Path save(byte[] file) throws IOException {
        return Files.write(folder.resolve(files++ + ".parquet"), file);
    }

    private static SchemaElement ints() {
        return new SchemaElement("c").setType(INT32).setRepetition_type(REQUIRED);
    }

    private static SchemaElement strings() {
        return ints().setType(BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
    }
}
