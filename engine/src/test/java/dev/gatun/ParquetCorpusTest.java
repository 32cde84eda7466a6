package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The files of apache/parquet-testing, which many writers made. */
class ParquetCorpusTest extends ParquetFixture {
    private static final Path CORPUS = Path.of(System.getProperty("gatun.shared", ""), "data", "parquet-testing");
    /** DuckDB refuses or misreads these, or they are too large to compare as text. Each has a test of its own. */
    private static final Set<String> APART =
            Set.of("byte_stream_split_extended.gzip", "int96_from_spark", "map_no_value", "large_string_map.brotli");

    private static final String LARGE_KEYS =
            "SELECT length(map_keys(arr)[1]), map_values(arr)[1] FROM " + file("large_string_map.brotli");

    @BeforeEach
    void needsTheFiles() {
        assumeTrue(Files.isDirectory(CORPUS), "the Parquet test files are not in " + CORPUS);
    }

    @Test
    void everyFileReadsAsInDuckDb() throws IOException {
        List<String> names = names(".parquet");
        assertThat(names).hasSizeGreaterThan(50);
        List<String> failures = new ArrayList<>();
        for (String name : names) {
            if (!APART.contains(name) && !name.contains("corrupt-checksum")) {
                try {
                    assertAsInDuck("SELECT * FROM " + file(name));
                } catch (SQLException | GatunException | AssertionError failure) {
                    failures.add(name + ": " + failure.getMessage());
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void deltaFilesHoldWhatTheirCsvSays() throws IOException {
        List<String> names = names("_expect.csv");
        assertThat(names).hasSize(4);
        for (String name : names) {
            try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(CORPUS.resolve(name + "_expect.csv"))) {
                List<String> expected = csv.stream()
                        .skip(1)
                        .map(row -> row.getFields().stream()
                                .map(field -> field.isEmpty() ? "null" : field)
                                .collect(Collectors.joining("|")))
                        .toList();
                assertThat(rows(db.sql("SELECT * FROM " + file(name)))).as(name).isEqualTo(expected);
            }
        }
    }

    @Test
    void splitStreamsHoldWhatThePlainColumnsBesideThemDo() {
        for (String type : List.of("float16", "float", "double", "int32", "int64", "flba5", "decimal")) {
            String query = "SELECT " + type + "_%s FROM " + file("byte_stream_split_extended.gzip");
            assertThat(rows(db.sql(query.formatted("byte_stream_split"))))
                    .hasSize(200)
                    .isEqualTo(rows(db.sql(query.formatted("plain"))));
        }
    }

    @Test
    void sparksTimestampsAreReadToTheEndOfTheirRange() {
        assertThat(rows(db.sql("SELECT a FROM " + file("int96_from_spark"))))
                .containsExactly(
                        "2024-01-01 20:34:56.123456",
                        "2024-01-01 01:00:00",
                        "9999-12-31 03:00:00",
                        "2024-12-30 23:00:00",
                        "null",
                        "290000-12-30 23:00:00");
    }

    @Test
    void aMapWithoutValuesIsAListOfKeys() {
        assertThat(rows(db.sql("SELECT * FROM " + file("map_no_value"))))
                .containsExactly(
                        "{1=NULL, 2=NULL, 3=NULL}|[1, 2, 3]|[1, 2, 3]",
                        "{4=NULL, 5=NULL, 6=NULL}|[4, 5, 6]|[4, 5, 6]",
                        "{7=NULL, 8=NULL, 9=NULL}|[7, 8, 9]|[7, 8, 9]");
    }

    @Test
    void aPageOfAGigabyteIsRefusedByTheMemoryLimit() {
        Gatun small = open(Gatun.builder().memoryLimit("100MB"));
        assertFails(ErrorCode.OUT_OF_MEMORY, "column \"arr.key_value.key\"", () -> rows(small.sql(LARGE_KEYS)));
    }

    @Test
    @EnabledIfSystemProperty(named = "gatun.heavy", matches = "true", disabledReason = "it takes 3 GB")
    void aPageOfAGigabyteIsRead() {
        assertThat(rows(open(Gatun.builder().threads(1).memoryLimit("4GB")).sql(LARGE_KEYS)))
                .containsExactly((1 << 30) + "|1", (1 << 30) + "|1");
    }

    @Test
    void wrongChecksumsAreRefused() {
        for (String name : List.of("datapage_v1-corrupt-checksum", "rle-dict-uncompressed-corrupt-checksum")) {
            for (String said : List.of(name, "column \"", "checksum does not match")) {
                assertFails(ErrorCode.INVALID_DATA, said, () -> rows(db.sql("SELECT * FROM " + file(name))));
            }
        }
    }

    @Test
    void anEncryptedFileIsRefused() {
        Path file = CORPUS.resolve("uniform_encryption.parquet.encrypted");
        assertFails(
                ErrorCode.UNSUPPORTED,
                file + ": the file is encrypted",
                () -> rows(db.sql("SELECT * FROM '" + file + "'")));
    }

    @Test
    void nanAndTruncatedBoundsLoseNoRow() throws SQLException {
        List<String> numbers = List.of("> 1e30", "= 'NaN'::DOUBLE", "= 0", "< 0", "<= 0", ">= 0", "= 1", "> 4");
        List<String> texts =
                List.of("= 'Kevin Bacon'", "> 'Kevin'", ">= 'Kf'", "< 'Alice Johnson'", "<= 'Alice Johnson'");
        assertFiltersAgree("nan_in_stats", "DOUBLE", numbers);
        assertFiltersAgree("single_nan", "DOUBLE", numbers);
        assertFiltersAgree("float16_zeros_and_nans", "FLOAT", numbers);
        assertFiltersAgree("float16_nonzeros_and_nans", "FLOAT", numbers);
        assertFiltersAgree("floating_orders_nan_count", "DOUBLE", numbers);
        assertFiltersAgree("floating_orders_nan_count", "FLOAT", numbers);
        assertFiltersAgree("binary_truncated_min_max", "VARCHAR", texts);
        assertFiltersAgree(
                "data_index_bloom_encoding_stats", "VARCHAR", List.of("= 'Hello'", "= 'Help'", "IN ('dog', 'cat')"));
        assertFiltersAgree("data_index_bloom_encoding_with_length", "VARCHAR", List.of("= 'today'", "= 'a'", "= 'b'"));
        assertFiltersAgree("int32_with_null_pages", "INTEGER", List.of("> 2000000000", "< -2100000000", "IS NULL"));
        assertFiltersAgree("alltypes_tiny_pages", "INTEGER", List.of("= 3", "BETWEEN 100 AND 130", "> 7000"));
    }

    /** DuckDB filters a copy, so that its own use of the statistics plays no part. */
    private void assertFiltersAgree(String name, String type, List<String> conditions) throws SQLException {
        duck("CREATE OR REPLACE TABLE copied AS FROM " + file(name));
        List<String> columns = duck("SELECT column_name FROM (DESCRIBE copied) WHERE column_type = '" + type + "'");
        assertThat(columns).isNotEmpty();
        for (String column : columns) {
            for (String condition : conditions) {
                String query = "SELECT * FROM %s WHERE \"" + column + "\" " + condition;
                assertSameRows(rows(db.sql(query.formatted(file(name)))), query.formatted("copied"));
            }
        }
    }

    private static List<String> names(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(CORPUS)) {
            return files.map(path -> path.getFileName().toString())
                    .filter(name -> name.endsWith(suffix))
                    .map(name -> name.substring(0, name.length() - suffix.length()))
                    .sorted()
                    .toList();
        }
    }

    private static String file(String name) {
        return "'" + CORPUS.resolve(name + ".parquet") + "'";
    }
}
