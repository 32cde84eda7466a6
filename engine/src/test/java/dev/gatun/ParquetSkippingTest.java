package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.InputFile;
import dev.gatun.file.Options;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanContext;
import dev.gatun.file.ScanRequest;
import dev.gatun.file.Split;
import dev.gatun.memory.MemoryPool;
import dev.gatun.parquet.Footer;
import dev.gatun.parquet.read.ParquetFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pages that should be skipped are damaged, so that a query fails by their checksums if it opens one. */
class ParquetSkippingTest extends ParquetFixture {
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m { required int64 id; optional binary name (STRING); optional double x; repeated int32 tags; }""");
    private static final int ID = 0;
    private static final int NAME = 1;

    @Test
    void statisticsSkipRowGroups() throws IOException {
        Path file = write(4000, 1000, WriterVersion.PARQUET_1_0);
        dropPageIndexes(file, damage(file, ID, row -> row / 1000 != 2));
        assertThat(ids(file, "id BETWEEN 2000 AND 2999")).hasSize(1000);
        assertThat(ids(file, "id IN (2001, 2998, 7000)")).containsExactly("2001", "2998");
        assertDamaged(file, "id BETWEEN 2000 AND 3000");
        assertDamaged(file, "id BETWEEN 1999 AND 2999");
    }

    @Test
    void thePageIndexSkipsPages() throws IOException {
        Path file = write(4000, 4000, WriterVersion.PARQUET_2_0);
        damage(file, ID, row -> row != 1200 && row != 1500);
        assertThat(ids(file, "id BETWEEN 1200 AND 1299")).hasSize(100);
        assertThat(ids(file, "id IN (1200, 1599)")).containsExactly("1200", "1599");
        assertThat(ids(file, "x = 1234")).containsExactly("1234");
        assertThat(rows(db.sql("SELECT file_row_number FROM read_parquet('" + file
                        + "', file_row_number => true) WHERE id = 1501")))
                .containsExactly("1501");
        assertDamaged(file, "id BETWEEN 1200 AND 1300");
    }

    @Test
    void aNanIsFoundOutsideTheBounds() throws IOException {
        Path file = write(4000, 1000, WriterVersion.PARQUET_1_0);
        assertThat(ids(file, "x > 3998")).containsExactly("3333", "3999");
        assertThat(ids(file, "x = 'NaN'::DOUBLE")).containsExactly("3333");
        assertThat(ids(file, "x = -0.0::DOUBLE")).containsExactly("0");
    }

    @Test
    void aBloomFilterSkipsWhatBoundsCannot() throws IOException {
        Path file = write(4000, 1000, WriterVersion.PARQUET_1_0);
        damage(file, NAME, row -> row / 1000 != 1);
        assertThat(ids(file, "name = '" + name(1501) + "'")).containsExactly("1501");
        assertThat(ids(file, "name IN ('" + name(1002) + "', '" + name(1999) + "', '5')"))
                .containsExactly("1002", "1999");
        assertDamaged(file, "name BETWEEN '" + name(1501) + "' AND '" + name(1501) + " '");
    }

    @Test
    void joinKeysAndATopNSkipToo() throws IOException {
        Path file = write(40_000, 10_000, WriterVersion.PARQUET_1_0);
        damage(file, ID, row -> row >= 30_000);
        Gatun serial = open(Gatun.builder().threads(1));
        assertThat(rows(serial.sql("SELECT id FROM '" + file + "' ORDER BY id LIMIT 2")))
                .containsExactly("0", "1");
        assertThat(rows(serial.sql(
                        "SELECT id FROM '" + file + "' JOIN (VALUES (7), (12345)) v(k) ON id = k ORDER BY id")))
                .containsExactly("7", "12345");
        assertDamaged(file, "true");
    }

    @Test
    void aPageWithNoSurvivingRowIsNotOpened() throws IOException {
        Path file = write(4000, 4000, WriterVersion.PARQUET_1_0);
        dropPageIndexes(file, damage(file, NAME, row -> row % 1000 != 0));
        String query = "SELECT name FROM '" + file + "' WHERE id %% 1000 = %d";
        assertThat(rows(db.sql(query.formatted(1)))).containsExactly(name(1), "null", name(2001), name(3001));
        assertFails(ErrorCode.INVALID_DATA, "column \"name\"", () -> rows(db.sql(query.formatted(100))));
    }

    @ParameterizedTest
    @CsvSource({"PARQUET_1_0, true", "PARQUET_1_0, false", "PARQUET_2_0, true", "PARQUET_2_0, false"})
    void oneRowGroupMakesManySplits(WriterVersion version, boolean indexed) throws IOException, SQLException {
        Path file = write(140_000, 140_000, version);
        if (!indexed) {
            dropPageIndexes(file, damage(file, ID, _ -> false));
        }
        assertThat(splits(file)).isGreaterThan(2);
        duck("CREATE TABLE t AS FROM '" + file + "'");
        try (var zip = zipped(file)) {
            for (Path path : List.of(file, zip.getPath("/file.parquet"))) {
                Gatun engine = open(Gatun.builder().threads(3));
                engine.register("t", path);
                for (String condition : List.of("id % 101 = 0", "id % 30000 = 5", "id BETWEEN 46000 AND 47000")) {
                    String query = "SELECT * FROM t WHERE " + condition;
                    assertSameRows(rows(engine.sql(query)), query);
                }
            }
        }
    }

    private static int splits(Path file) throws IOException {
        try (MemoryPool pool = new MemoryPool(1 << 20);
                RangeReader reader = InputFile.of(file).open()) {
            FileTable table = new ParquetFormat(Options.of(Map.of())).open(reader, pool);
            ScanRequest request = new ScanRequest(List.of(), List.of(), List.of(), false, new Context(pool, 8192, 3));
            try (FileScan scan = table.scan(reader, request)) {
                int count = 0;
                for (Split split = scan.next(); split != null; split = scan.next(), count++) {
                    split.close();
                }
                return count;
            }
        }
    }

    private record Context(MemoryPool memory, int batchRows, int threads) implements ScanContext {
        @Override
        public <S extends AutoCloseable> S shared(Class<S> kind, Supplier<S> initial) {
            return initial.get();
        }
    }

    private List<String> ids(Path file, String condition) {
        return rows(db.sql("SELECT id FROM '" + file + "' WHERE " + condition));
    }

    private void assertDamaged(Path file, String condition) {
        assertFails(ErrorCode.INVALID_DATA, "checksum does not match", () -> ids(file, condition));
    }

    /** Scattered, and repeating at first so that the dictionary is used before it overflows. */
    private static String name(long row) {
        return "name " + (row < 500 ? row % 5 : row) * 7919 % 1_000_003;
    }

    /** In pages of 100 rows. */
    private Path write(int rows, int groupRows, WriterVersion version) throws IOException {
        Path file = folder.resolve("skipping.parquet");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withWriterVersion(version)
                .withRowGroupRowCountLimit(groupRows)
                .withPageRowCountLimit(100)
                .withDictionaryPageSize(4096)
                .withBloomFilterNDV("name", 100_000)
                .build()) {
            for (long id = 0; id < rows; id++) {
                Group row = new SimpleGroup(SCHEMA).append("id", id).append("x", id == 3333 ? Double.NaN : (double) id);
                if (id % 13 != 0) {
                    row.add("name", name(id));
                }
                for (int tag = 0; tag < id % 4; tag++) {
                    row.add("tags", (int) id + tag);
                }
                writer.write(row);
            }
        }
        return file;
    }

    /** Changes the last byte of the pages whose first rows are {@code chosen}, and returns the footer. */
    private static FileMetaData damage(Path file, int column, LongPredicate chosen) throws IOException {
        FileMetaData footer;
        try (RangeReader reader = InputFile.of(file).open()) {
            footer = Footer.read(reader).metadata();
        }
        byte[] bytes = Files.readAllBytes(file);
        long rowsBefore = 0;
        for (RowGroup group : footer.row_groups) {
            ColumnChunk chunk = group.columns.get(column);
            OffsetIndex index = Util.readOffsetIndex(
                    new ByteArrayInputStream(bytes, (int) chunk.offset_index_offset, chunk.offset_index_length));
            for (PageLocation page : index.page_locations) {
                if (chosen.test(rowsBefore + page.first_row_index)) {
                    bytes[(int) page.offset + page.compressed_page_size - 1]++;
                }
            }
            rowsBefore += group.num_rows;
        }
        Files.write(file, bytes);
        return footer;
    }

    private static void dropPageIndexes(Path file, FileMetaData footer) throws IOException {
        footer.row_groups.forEach(group -> group.columns.forEach(chunk -> {
            chunk.unsetOffset_index_offset();
            chunk.unsetColumn_index_offset();
        }));
        Files.write(file, HandMadeParquet.ending(footer), StandardOpenOption.APPEND);
    }
}
