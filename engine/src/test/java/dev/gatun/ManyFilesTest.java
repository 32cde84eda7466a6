package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManyFilesTest extends FilesFixture {
    @Test
    void patternsFoldersAndListsFindFilesInOrder() throws IOException {
        for (String name : List.of("a/1", "a/2", "a/10", "a/deep/3", "b/4", "_temporary/5", "a/.6", "a/_7")) {
            write(name + ".arrow", "SELECT '" + name + "' AS name");
        }
        writeText("a/_SUCCESS", "");
        writeText("a/README.md", "# Notes");
        Files.createSymbolicLink(folder.resolve("a/deep/loop"), folder.resolve("a"));

        assertThat(sql("FROM '@/a/*.arrow'")).containsExactly("a/1", "a/2", "a/10");
        assertThat(sql("FROM '@/a'")).containsExactly("a/1", "a/2", "a/10", "a/deep/3");
        assertThat(sql("FROM '@/**/*.arrow'")).containsExactly("a/1", "a/2", "a/10", "a/deep/3", "b/4");
        assertThat(sql("FROM '@/**/**/3.*'")).containsExactly("a/deep/3");
        assertThat(sql("FROM '@/?/[!1].arrow'")).containsExactly("a/2", "b/4");
        assertThat(sql("FROM '@/a/_*.arrow'")).containsExactly("a/_7");
        assertThat(sql("FROM read_arrow(['@/b', '@/a/1*'])")).containsExactly("b/4", "a/1", "a/10");
        assertFails(ErrorCode.NOT_FOUND, "*.csv: no file matches", () -> sql("FROM '@/*.csv'"));
        write("odd[1].arrow", "SELECT 1");
        assertThat(sql("FROM read_arrow('@/odd[1].arrow', filename => false)")).containsExactly("1");
    }

    @Test
    void theFormatIsToldByNameInAnyCaseOrElseByContent() throws IOException {
        Path file = write("x.arrow", "SELECT 1 AS n");
        Files.copy(file, folder.resolve("UPPER.FEATHER"));
        Files.copy(file, folder.resolve("nameless"));
        writeText("y.parquet", "");

        assertThat(sql("FROM '@/UPPER.FEATHER' UNION ALL FROM '@/nameless'")).containsExactly("1", "1");
        assertFails(ErrorCode.INVALID_ARGUMENT, "differ in format", () -> sql("FROM '@'"));
        assertThat(sql("SELECT count(*) FROM read_arrow('@')")).containsExactly("3");
        assertFails(
                ErrorCode.INVALID_ARGUMENT,
                "Did you mean \"filename\"?",
                () -> sql("FROM read_arrow('@', filname = true)"));
        assertFails(ErrorCode.UNSUPPORTED, "cannot reach nowhere://", () -> sql("FROM 'nowhere://bucket/x.arrow'"));
    }

    @Test
    void columnsMatchByNameAndWidenWithoutLoss() {
        write(
                "1.arrow",
                "SELECT 1::INTEGER AS a, 1.5::DECIMAL(4,1) AS d, 7::BIGINT AS x, DATE '2024-01-02' AS t, 1 AS odd");
        write(
                "2.arrow",
                "SELECT 0.5::DOUBLE AS x, 5000000000 AS A, 0.125::DECIMAL(3,3) AS d, 'new' AS b, 'text' AS odd,"
                        + " TIMESTAMP '2024-01-02 03:04:05' AS t");
        String query = "SELECT a, d, x, t, b FROM '@/*.arrow'";

        assertThat(columns(query))
                .containsExactly("a BIGINT", "d DECIMAL(6,3)", "x DOUBLE", "t TIMESTAMP", "b VARCHAR");
        assertThat(sql(query))
                .containsExactly(
                        "1|1.500|7.0|2024-01-02 00:00:00|null", "5000000000|0.125|0.5|2024-01-02 03:04:05|new");
        assertThat(sql("SELECT a FROM '@/*.arrow' WHERE d > 1 AND b IS NULL")).containsExactly("1");
        assertThatThrownBy(() -> sql("SELECT odd FROM '@/*.arrow'"))
                .hasMessageContainingAll(
                        "odd", "INTEGER in " + folder.resolve("1.arrow"), "VARCHAR in " + folder.resolve("2.arrow"));
        write("3.arrow", "SELECT 9007199254740993 AS x");
        assertFails(ErrorCode.CONVERSION, "3.arrow, column \"x\"", () -> sql("SELECT sum(x) FROM '@/*.arrow'"));
    }

    @Test
    void rowsTellTheirFileAndNumber() {
        write("1.arrow", "SELECT n FROM range(200000) AS t(n)");
        write("2.arrow", "SELECT n FROM range(3) AS t(n)");

        assertThat(sql("SELECT filename, count(*) FROM read_arrow('@', filename => true, file_row_number => true)"
                        + " WHERE n = file_row_number AND n % 2 = 0 GROUP BY 1 ORDER BY 1"))
                .containsExactly(expand("@/1.arrow|100000"), expand("@/2.arrow|2"));
        assertThat(columns("FROM read_arrow('@', filename => 'source')")).containsExactly("n BIGINT", "source VARCHAR");
        assertFails(ErrorCode.ALREADY_EXISTS, "\"n\"", () -> sql("FROM read_arrow('@', filename => 'n')"));
    }

    @Test
    void partitionsAreTypedByTheirOwnSpelling() {
        write("y=2024/day=2024-02-29/zip=00501/city=New%20York/1.arrow", "SELECT 1 AS n");
        write("y=-1/day=__HIVE_DEFAULT_PARTITION__/zip=12345/city=100%/1.arrow", "SELECT 2 AS n, -1 AS y");

        assertThat(columns("FROM '@'"))
                .containsExactly("n INTEGER", "y BIGINT", "day DATE", "zip VARCHAR", "city VARCHAR");
        assertThat(sql("FROM '@' ORDER BY n"))
                .containsExactly("1|2024|2024-02-29|00501|New York", "2|-1|null|12345|100%");
        assertThat(sql("SELECT zip FROM read_arrow('@', hive_types => {zip: INTEGER}) ORDER BY 1"))
                .containsExactly("501", "12345");
        assertThat(columns("FROM read_arrow('@', hive_partitioning => false)"))
                .containsExactly("n INTEGER", "y INTEGER");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n FROM t WHERE y = 2",
                "SELECT n FROM t WHERE y * 10 + 1 = 21 AND n > 0",
                "SELECT n FROM t WHERE k LIKE '%b' OR y IN (7, 8)",
                "SELECT n FROM t WHERE (y = 2 AND n > 0) OR (y = 9 AND n < 0)",
                "SELECT n FROM v WHERE upper(k) = 'B'",
                "SELECT n FROM t JOIN (VALUES (5000000000)) AS w(n) USING (n) WHERE y NOT IN (1, 3, 4)",
                "WITH c AS (FROM t WHERE y = 2) SELECT a.n FROM c AS a, c AS b",
                "SELECT n FROM read_arrow('@/**/*.arrow', filename => true) WHERE filename LIKE '%k=b%'"
            })
    void filesThatAConditionOnPathsRulesOutAreNotOpened(String query) throws IOException {
        writeText("y=1/k=a/broken.arrow", "not a table");
        write("y=1/k=a/narrow.arrow", "SELECT 1::INTEGER AS n");
        write("y=2/k=b/wide.arrow", "SELECT 5000000000 AS n");
        writeText("y=3/k=c/broken.arrow", "not a table");
        db.register("t", folder);
        sql("CREATE VIEW v AS SELECT n, k FROM t");

        assertThat(sql(query)).containsExactly("5000000000");
        assertFails(ErrorCode.INVALID_DATA, "y=3/k=c/broken.arrow", () -> sql("FROM t WHERE y > 1"));
    }

    @Test
    void theTimeoutCoversListingAndFooters() throws IOException {
        writeText("y=1/a.csv", "n\n1\n");
        writeText("y=2/a.csv", "n\n2\n");
        Gatun hasty = open(Gatun.builder().timeout(Duration.ofNanos(1)));

        assertFails(
                ErrorCode.TIMEOUT,
                "while finding and opening its files",
                () -> hasty.read(folder).schema());
    }

    @ParameterizedTest
    @CsvSource({"504b03041400, a zip archive", "425a6839314159265359, bzip2", "fd377a585a00, xz"})
    void aFileThatIsNotTextIsNamedForWhatItIs(String start, String kind) throws IOException {
        Files.write(folder.resolve("a.csv"), HexFormat.of().parseHex(start));
        assertFails(ErrorCode.UNSUPPORTED, "not text but " + kind, () -> sql("FROM '@/a.csv'"));
    }

    @Test
    void copyFromCsvTakesNestedAndNullColumnsAndAnEmptyFile() throws IOException {
        sql("CREATE TABLE t AS SELECT NULL AS nothing, [1, NULL] AS list, {'x': 'a, b'} AS struct");
        sql("COPY t TO '@/t.csv'");
        writeText("empty.csv", "");

        assertThat(sql("COPY t FROM '@/empty.csv'")).containsExactly("0");
        assertThat(sql("COPY t FROM '@/t.csv'")).containsExactly("1");
        assertThat(sql("SELECT nothing, list, struct.x FROM t"))
                .containsExactly("null|[1, NULL]|a, b", "null|[1, NULL]|a, b");
    }

    @Test
    void aFirstRowThatALoadTakesForNamesIsReported() throws IOException {
        List<String> notices = new CopyOnWriteArrayList<>();
        Gatun engine = open(Gatun.builder().onNotice(notices::add));
        engine.sql("CREATE TABLE t (name VARCHAR, city VARCHAR)");
        engine.sql("COPY t FROM '" + writeText("t.csv", "Ada,Rome\nLi,Oslo\n") + "'");

        assertThat(rows(engine.table("t"))).containsExactly("Li|Oslo");
        assertThat(notices).singleElement().asString().contains("line 1 is taken for the header");
    }

    @Test
    void aColumnOfOnlyAPrunedFileIsNull() {
        write("y=1/a.arrow", "SELECT 1 AS n");
        write("y=2/a.arrow", "SELECT 2 AS n, 'x' AS late");

        assertThat(sql("SELECT late FROM '@' WHERE y = 1")).containsExactly("null");
        assertThat(sql("FROM '@'")).containsExactly("1|null|1", "2|x|2");
        assertThat(sql("FROM '@' WHERE y = 1")).containsExactly("1|null|1");
        assertThat(sql("FROM read_arrow('@', union_by_name => true) WHERE y = 1"))
                .containsExactly("1|null|1");
        assertThat(sql("SELECT count(*) FROM '@' WHERE y = 3")).containsExactly("0");
        assertThat(sql("SELECT a.n, b.n FROM '@' AS a, '@' AS b WHERE a.y = 1 AND b.y = 2"))
                .containsExactly("1|2");
    }

    @Test
    void aRepeatedQuerySeesNewFilesAndChangesOfTheSameSizeAndTime() throws Exception {
        Path file = write("data/1.arrow", "SELECT 1 AS a");
        byte[] other = Files.readAllBytes(write("other.arrow", "SELECT 2 AS b"));
        assertThat(other).hasSize((int) Files.size(file));
        DataFrame all = db.sql(expand("FROM '@/data'"));
        Thread.sleep(50);
        assertThat(rows(all)).containsExactly("1");

        FileTime modified = Files.getLastModifiedTime(file);
        Files.write(file, other);
        Files.setLastModifiedTime(file, modified);
        assertThat(all.schema().names()).containsExactly("b");
        write("data/2.arrow", "SELECT 3 AS b");
        assertThat(rows(all)).containsExactly("2", "3");
    }

    @Test
    void aFileThatShrinksOrGoesDuringAScanIsAnError() throws IOException {
        for (int file = 0; file < 40; file++) {
            write(file + ".arrow", "FROM range(100000)");
        }
        try (RowCursor row = open(Gatun.builder().threads(1)).read(folder).cursor()) {
            row.next();
            Files.write(folder.resolve("39.arrow"), new byte[100]);
            assertFails(ErrorCode.IO, "39.arrow: the file was changed", () -> {
                while (row.next()) {
                    assertThat(row.getLong(0)).isNotNegative();
                }
            });
        }
    }

    @Test
    void tenThousandFilesNeedFewDescriptors() throws IOException {
        Path first = write("0.arrow", "FROM range(3)");
        for (int file = 1; file < 10_000; file++) {
            Files.copy(first, folder.resolve(file + ".arrow"));
        }
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        int count = 0;
        try (RowCursor row = db.read(folder, Map.of("filename", true)).cursor()) {
            for (; row.next(); count++) {
                assertThat(row.getString(1)).endsWith("/" + count / 3 + ".arrow");
                if (count % 1000 == 0) {
                    assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + 30);
                }
            }
        }
        assertThat(count).isEqualTo(30_000);
    }

    @Test
    void filesGiveEstimatesForTheJoinOrder() {
        for (int file = 0; file < 4; file++) {
            write("big/" + file + ".arrow", "SELECT n % 100 AS k FROM range(50000) AS t(n)");
            write("small/" + file + ".arrow", "SELECT n + 25 * " + file + " AS k FROM range(25) AS t(n)");
        }
        for (String join : List.of("'@/small' JOIN '@/big'", "'@/big' JOIN '@/small'")) {
            String plan = db.sql(expand("FROM " + join + " USING (k)")).explain();
            assertThat(plan.substring(plan.indexOf("Build"))
                            .lines()
                            .filter(line -> line.contains("4 files"))
                            .findFirst())
                    .hasValueSatisfying(scan -> assertThat(scan).contains("small"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "TSV", "csv.gz", "csv.zst", "parquet"})
    void eachFormatIsWrittenAndReadByItsName(String extension) throws IOException {
        String query = "SELECT n, 'row ' || n AS label, n % 3 AS k FROM range(12000) AS t(n)";
        Path file = write("one." + extension, query);
        Files.copy(file, folder.resolve("nameless"));

        assertThat(sql("FROM '" + file + "'")).isEqualTo(sql(query));
        assertThat(sql("SELECT max(label) FROM '@/nameless'")).containsExactly("row 9999");
        sql("COPY (" + query + ") TO '@/parts." + extension + "' (PARTITION_BY k)");
        assertThat(sql("FROM '@/parts." + extension + "' ORDER BY n")).isEqualTo(sql(query));
    }

    @Test
    void textFilesShareTypesAndTellOfSkippedLines() throws IOException {
        writeText("1.csv", "zip,n,note\n12345,1,\n");
        writeText("2.csv", "Sales report\n\nN,ZIP,note\n2.5,00501,x\n3,00502,y\n");
        writeText("3.csv", "");
        List<String> notices = new CopyOnWriteArrayList<>();
        Gatun told = open(Gatun.builder().onNotice(notices::add));

        assertThat(rows(told.readCsv(folder.toString())))
                .containsExactly("12345|1.0|null", "00501|2.5|x", "00502|3.0|y");
        assertThat(notices).singleElement().asString().contains("2.csv");

        writeText("exact.txt", "a,b\n1.50,12345678901234567890.123\n");
        sql("CREATE TABLE t (a VARCHAR, b DECIMAL(38,3))");
        sql("COPY t FROM '@/exact.txt'");
        assertThat(sql("FROM t")).containsExactly("1.50|12345678901234567890.123");
    }

    @Test
    void eachQueryOfAPipeOfTextReadsWhatComesNext() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        for (String number : List.of("1", "2")) {
            Process writer =
                    new ProcessBuilder("sh", "-c", "printf 'n\\n%s\\n' $0 > \"$1\"", number, pipe.toString()).start();
            assertThat(sql("FROM read_csv('@/pipe')")).containsExactly(number);
            assertThat(writer.waitFor()).isZero();
        }
    }

    @Test
    void aZipFileIsReadAndWrittenInPlace() throws IOException {
        try (FileSystem zip =
                FileSystems.newFileSystem(URI.create(expand("jar:file://@/data.zip")), Map.of("create", true))) {
            DataFrame numbers = db.sql("SELECT n, n % 30 AS part FROM range(30000) AS t(n)");
            numbers.write(zip.getPath("/one.arrow"));
            numbers.write(zip.getPath("/parts"), Map.of("format", "arrow", "partition_by", "part"));
            db.register("one", zip.getPath("/one.arrow"));
            db.register("parts", zip.getPath("/parts/*/*.arrow"));

            assertThat(rows(db.table("one"))).isEqualTo(rows(numbers));
            assertThat(sql("FROM parts LIMIT 2")).containsExactly("0|0", "30|0");
            assertThat(sql("SELECT count(*) FROM parts JOIN one USING (n, part) WHERE part < 10"))
                    .containsExactly("10000");
            assertThat(sql("SELECT count(*) FROM 'jar:file://@/data.zip!/parts'"))
                    .containsExactly("30000");
        }
    }
}
