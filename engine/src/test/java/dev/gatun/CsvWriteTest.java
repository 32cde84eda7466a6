package dev.gatun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.gatun.error.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvWriteTest extends EngineFixture {
    @TempDir
    Path folder;

    @Test
    void quotesOnlyWhatCouldBeMisread() {
        assertThat(write(
                        "csv",
                        "FROM (VALUES (1, 'a row'), (NULL, ''), (-2, NULL), (3, '007'), (4, ' a'), (5, 'a\"b')) t(n, \"a,b\")",
                        Map.of()))
                .isEqualTo("n,\"a,b\"\n1,a row\n,\"\"\n-2,\n3,\"007\"\n4,\" a\"\n5,\"a\"\"b\"\n");
        assertThat(write("csv", "SELECT 1 AS a, 2 AS b WHERE false", Map.of())).isEqualTo("a,b\n");
    }

    @Test
    void followsItsOptions() {
        String query = "SELECT 1.5 AS a, NULL AS b, 'NA' AS c, 'it''s' AS d";
        assertThat(write("csv", query, Map.of("delimiter", ".", "quote", "'", "nullstr", "NA", "header", false)))
                .isEqualTo("'1.5'.NA.'NA'.'it''s'\n");
        assertFails(ErrorCode.INVALID_ARGUMENT, "delimiter", () -> write("csv", query, Map.of("delimiter", "\"")));
        assertFails(ErrorCode.INVALID_ARGUMENT, "nullstr", () -> write("csv", query, Map.of("nullstr", "a,b")));
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", " ", "§"})
    void fastCsvReadsTheSameText(String delimiter) throws IOException {
        List<List<String>> texts = AwkwardText.table(new Random(delimiter.hashCode()), 300, 3);
        String csv = write("csv", AwkwardText.query(texts), Map.of("delimiter", delimiter, "header", false));
        try (CsvReader<CsvRecord> reader =
                CsvReader.builder().fieldSeparator(delimiter.charAt(0)).ofCsvRecord(csv)) {
            assertThat(reader.stream().map(CsvRecord::getFields))
                    .containsExactlyElementsOf(texts.stream()
                            .map(row -> row.stream()
                                    .map(text -> text == null ? "" : text)
                                    .toList())
                            .toList());
        }
    }

    @Test
    void eachAwkwardTextReadsBackAloneInItsColumn() {
        for (String text : AwkwardText.PARTS) {
            String value = AwkwardText.literal(text);
            assertReadsBack("SELECT %s AS a FROM range(2)".formatted(value), "a.csv");
            assertReadsBack("SELECT 1 AS n, %s AS a, 'x' AS b FROM range(2)".formatted(value), "a.csv");
            assertReadsBack("SELECT %s AS a, %<s AS b FROM range(2)".formatted(value), "a.csv");
        }
    }

    @Test
    void randomTextReadsBack() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            assertReadsBack(AwkwardText.query(AwkwardText.table(random, 1 + random.nextInt(6), 1 + seed % 3)), "a.csv");
        }
    }

    @Test
    void namesReadBack() {
        assertReadsBack("SELECT 1 AS \"sep=;\", 'a' AS \"2024\", 2 AS \" x\", 3 AS \"a\"\"b\", 4 AS plain", "a.csv");
        assertReadsBack("SELECT 1 AS \"1\", 2 AS \"2\"", "a.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.tsv", "a.csv.gz", "a.csv.zst"})
    void typesReadBack(String name) {
        String query = """
                SELECT nullif(n * 92233720368547, 0) AS i, n % 3 = 0 AS b, DATE '1990-01-01' + (n % 9000)::INT AS day,
                  CASE n % 9 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE exp(n % 1400 - 700) END AS f,
                  TIMESTAMP '2024-01-01 00:00:00.25' + INTERVAL (n) SECOND AS moment,
                  CASE WHEN n % 2 = 0 THEN 'a,b' ELSE '12 ' END::BLOB AS bytes,
                  CASE WHEN n % 7 > 0 THEN 'line' || chr(10) || n END AS s
                FROM range(9000) t(n)""";
        assertThat(assertReadsBack(query, name).schema())
                .isEqualTo(db.sql(query).schema());
    }

    @Test
    void rowsOfNullsReadBack() {
        assertReadsBack("FROM (VALUES (NULL), (1), (NULL), (NULL)) t(a)", "a.csv");
        assertReadsBack("FROM (VALUES (NULL, NULL), (1, 'x'), (NULL, NULL)) t(a, b)", "a.csv");
    }

    @Test
    void aSpreadsheetKeepsTextAsText() {
        String query = """
                FROM (VALUES ('=1+1'), ('+a'), ('-a'), ('@a'), (chr(9) || 'a'), (' =a'), ('00501'), ('1-2'), ('MAR1'),
                  ('1"&A1&"'), ('plain 1'), ('é')) t("=name")""";
        assertThat(write("spreadsheet", query, Map.of()).split("\r\n"))
                .containsExactly(
                        "\uFEFF'=name",
                        "'=1+1",
                        "'+a",
                        "'-a",
                        "'@a",
                        "\"'\ta\"",
                        "' =a",
                        "\"=\"\"00501\"\"\"",
                        "\"=\"\"1-2\"\"\"",
                        "\"=\"\"MAR1\"\"\"",
                        "\"1\"\"&A1&\"\"\"",
                        "plain 1",
                        "é");
    }

    @Test
    void aSpreadsheetGetsNumbersAndDatesThatItReads() {
        String query = "SELECT -5, 1234567890123456, true, DATE '2024-02-29', TIMESTAMPTZ '2024-02-29 10:00:00', NULL";
        assertThat(write("spreadsheet", query, Map.of("header", false)))
                .isEqualTo("\uFEFF-5,\"=\"\"1234567890123456\"\"\",TRUE,2024-02-29,2024-02-29 10:00:00,\r\n");
    }

    private DataFrame assertReadsBack(String query, String name) {
        DataFrame written = db.sql(query);
        written.write(folder.resolve(name));
        DataFrame read = db.read(folder.resolve(name));
        assertThat(read.schema().names()).as(query).isEqualTo(written.schema().names());
        assertThat(rows(read)).as(query).isEqualTo(rows(written));
        return read;
    }

    private String write(String format, String query, Map<String, ?> options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        db.sql(query).write(out, format, options);
        return out.toString(UTF_8);
    }
}
