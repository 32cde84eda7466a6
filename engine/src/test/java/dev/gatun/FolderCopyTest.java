package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderCopyTest extends FilesFixture {
    private static final String ROWS = "(SELECT n, n % 2 AS k FROM range(4) AS t(n))";

    @Test
    void aFolderWithFilesIsRefusedUnlessOverwrittenOrAppendedTo() throws IOException {
        String copy = "COPY " + ROWS + " TO '@/out' (FORMAT arrow, PARTITION_BY (k)";
        assertThat(sql(copy + ")")).containsExactly("4");
        assertFails(ErrorCode.ALREADY_EXISTS, "OVERWRITE or APPEND", () -> sql(copy + ")"));
        sql(copy + ", APPEND)");
        assertThat(tree(folder.resolve("out")))
                .containsExactly("k=0/data_0.arrow", "k=0/data_1.arrow", "k=1/data_0.arrow", "k=1/data_1.arrow");

        sql(
                "COPY (SELECT n + 10 AS n, k FROM '@/out' WHERE k = 1) TO '@/out' (FORMAT arrow, PARTITION_BY k, OVERWRITE)");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("k=1");
        assertThat(sql("FROM '@/out'")).containsExactly("11|1", "13|1", "11|1", "13|1");

        sql("COPY " + ROWS + " TO '@/plain/' (FORMAT arrow)");
        sql("COPY " + ROWS + " TO '@/plain' (FORMAT arrow, APPEND true)");
        assertThat(tree(folder.resolve("plain"))).containsExactly("data_0.arrow", "data_1.arrow");
    }

    @Test
    void aFailedCopyLeavesTheFolderAsItWas() throws IOException {
        String failing = "COPY (SELECT (n * 9)::SMALLINT AS n, n % 2 AS k FROM range(99999) AS t(n)) TO '@/out' ";
        assertThatThrownBy(() -> sql(failing + "(FORMAT arrow, PARTITION_BY k)"))
                .hasMessageContaining("SMALLINT");
        assertFails(ErrorCode.NOT_FOUND, "\"j\"", () -> sql(failing + "(FORMAT arrow, PARTITION_BY j)"));
        assertThat(folder).isEmptyDirectory();

        sql("COPY " + ROWS + " TO '@/out' (FORMAT arrow, PARTITION_BY k)");
        assertFails(
                ErrorCode.IO,
                "too long",
                () -> sql("COPY (SELECT n, repeat('x', 300 * n::INTEGER) AS k FROM range(2) AS t(n))"
                        + " TO '@/out' (FORMAT arrow, PARTITION_BY k, OVERWRITE)"));
        assertThat(tree(folder.resolve("out"))).containsExactly("k=0/data_0.arrow", "k=1/data_0.arrow");
        assertThat(sql("SELECT n FROM '@/out'")).containsExactly("0", "2", "1", "3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(NULL), (''), ('/'), ('..'), ('.'), ('00501'), ('NULL'), ('null'), ('a=b'), ('%41'), ('é 日本'), (' x '), ('*'),"
                        + " ('__HIVE_DEFAULT_PARTITION__'), (chr(10))",
                "('12345'), ('7')",
                "('2024-01-01')",
                "(1.50), (-2.25), (NULL)",
                "(true), (false)",
                "(0.1::DOUBLE), ('nan'::DOUBLE)",
                "(NULL::DATE)",
                "(-5::BIGINT), (NULL)",
                "(DATE '2024-02-29')",
                "(TIMESTAMP '2024-02-29 01:02:03.5')",
                "(TIMESTAMPTZ '2024-02-29 01:02:03+05')"
            })
    void partitionValuesReadBackTheSame(String values) {
        String query = "SELECT 1 AS n, \"_a key\" FROM (VALUES " + values + ") AS t(\"_a key\")";
        sql("COPY (" + query + ") TO '@/out' (FORMAT arrow, PARTITION_BY (\"_a key\"))");

        assertThat(columns("FROM '@/out/*/*.arrow'")).isEqualTo(columns(query));
        assertThat(sql("FROM '@/out' ORDER BY ALL")).isEqualTo(sql(query + " ORDER BY ALL"));
    }

    @Test
    void tenThousandPartitionsFitASmallMemoryLimitAndKeepTheirOrder() throws IOException {
        Gatun small = open(Gatun.builder().threads(2).memoryLimit("16MB"));
        String query =
                "SELECT n, repeat('x', (n % 200)::INTEGER) AS text, nullif(n % 3, 0) = 1 AS flag, n * 7919 % 10000 AS k"
                        + " FROM range(200000) AS t(n)";
        small.sql(query).write(folder, Map.of("format", "arrow", "partition_by", "k"));

        assertThat(tree(folder)).hasSize(10_000);
        assertThat(sql("SELECT count(*) FROM read_arrow('@', file_row_number => true) WHERE k = n * 7919 % 10000"
                        + " AND text = repeat('x', (n % 200)::INTEGER) AND flag IS NOT DISTINCT FROM (nullif(n % 3, 0) = 1)"
                        + " AND file_row_number = n // 10000"))
                .containsExactly("200000");
    }

    @Test
    void twoWritersOfOneFolderDoNotMix() {
        CompletableFuture<?> first = CompletableFuture.runAsync(
                () -> sql("COPY (SELECT n FROM " + ENDLESS + " WHERE n < 0) TO '@/out/' (FORMAT arrow)"));
        await(() -> Files.exists(folder.resolve("out/.gatun-staged")));

        assertFails(ErrorCode.IO, "another COPY", () -> sql("COPY " + ROWS + " TO '@/out' (FORMAT arrow, APPEND)"));
        db.close();
        assertThatThrownBy(first::join).hasMessageContaining("engine is closed");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void copyFromFillsATable() {
        write("1.arrow", "SELECT 1 AS n, 'a' AS s");
        write("2.arrow", "SELECT 'b' AS s, 2 AS n");
        sql("CREATE TABLE t (id BIGINT, note VARCHAR DEFAULT 'none', name VARCHAR)");

        assertThat(sql("COPY t (id, name) FROM '@/*.arrow'")).containsExactly("2");
        sql("COPY t (note, id) TO '@/3.bin' (FORMAT arrow)");
        assertThat(sql("FROM '@/3.bin'")).containsExactly("none|1", "none|2");
    }
}
