package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ErrorCode;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Appending Arrow batches and rows of Java values. */
class AppendTest extends EngineFixture {
    @Test
    void aBatchIsMatchedByNameWidenedAndCopied() {
        db.sql("CREATE TABLE t (id BIGINT, name VARCHAR)");
        try (IntVector ids = new IntVector("ID", allocator);
                VarCharVector names = new VarCharVector("name", allocator)) {
            VectorSchemaRoot root = VectorSchemaRoot.of(names, ids);
            for (int rows : List.of(2, 0, 20_000)) {
                for (int row = 0; row < rows; row++) {
                    ids.setSafe(row, rows + row);
                    names.setSafe(row, ("one of " + rows + " rows here").getBytes(StandardCharsets.UTF_8));
                }
                root.setRowCount(rows);
                assertThat(db.append("T", root)).isEqualTo(rows);
            }
        }
        assertThat(rows(db.sql("FROM t LIMIT 3")))
                .containsExactly("2|one of 2 rows here", "3|one of 2 rows here", "20000|one of 20000 rows here");
        assertThat(db.append("t", db.table("t").toArrow(allocator))).isEqualTo(20_002);
        assertThat(db.table("t").count()).isEqualTo(40_004);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TYPE_MISMATCH | lacks the column "x"            | 1 AS id
            TYPE_MISMATCH | has the extra column "y"        | 1 AS id, 1e0 AS x, 2 AS y
            TYPE_MISMATCH | "id" is BIGINT                  | 1::BIGINT AS id, 1e0 AS x
            TYPE_MISMATCH | "id" is VARCHAR                 | '1' AS id, 1e0 AS x
            TYPE_MISMATCH | "x" is BIGINT                   | 1 AS id, 9007199254740993 AS x
            INVALID_DATA  | NOT NULL                        | nullif(n, 99999)::INTEGER AS id, 1e0 AS x FROM range(100000) r(n)
            """)
    void aWrongBatchChangesNothing(ErrorCode code, String cause, String items) {
        db.sql("CREATE TABLE t (id INTEGER NOT NULL, x DOUBLE)");
        assertFails(code, cause, () -> db.append("t", db.sql("SELECT " + items).toArrow(allocator)));
        assertThat(db.table("t").count()).isZero();
        assertThat(db.memoryUsed()).isZero();
    }

    @Test
    void anAppenderCastsAsInsertDoes() {
        String columns = " (n INTEGER, price DECIMAL(9,2), moment TIMESTAMPTZ, note VARCHAR, tags BIGINT[])";
        db.sql("CREATE TABLE appended" + columns);
        db.sql("CREATE TABLE inserted" + columns);
        Object[][] values = {
            {1, new BigDecimal("1.005"), Instant.ofEpochSecond(1, 1500), "a note that is long", List.of(1, 2)},
            {2L, 7, Instant.EPOCH, 5, null},
            {"3", 0.25, "2024-02-29 12:00:00+02", 'c', List.of(3L)},
            {null, null, null, null, null}
        };
        try (Appender appender = db.appender("appended")) {
            for (Object[] row : values) {
                appender.row(row);
                db.sql("INSERT INTO inserted VALUES (?, ?, ?, ?, ?)", row);
            }
            assertThat(db.table("appended").count()).isZero();
        }
        assertThat(rows(db.table("appended"))).hasSize(4).isEqualTo(rows(db.table("inserted")));
    }

    @Test
    void aFloatKeepsItsDigits() {
        db.sql("CREATE TABLE t (s VARCHAR)");
        db.appender("t").add(0.1f).endRow().close();
        assertThat(rows(db.table("t"))).containsExactly("0.1");
    }

    @Test
    void aFailureDropsTheRowsSinceTheLastFlush() {
        db.sql("CREATE TABLE t (n SMALLINT, x DOUBLE)");
        try (Appender appender = db.appender("t")) {
            assertThat(appender.add(1).add(0.5).endRow().flush()).isOne();
            IntStream.range(0, 5000).forEach(n -> appender.row(n, null));
            assertFails(ErrorCode.CONVERSION, "70000", appender.row(70_000, 1)::flush);
            assertFails(ErrorCode.CONVERSION, "column \"x\"", appender.row(1, "one")::flush);
            assertFails(
                    ErrorCode.INVALID_ARGUMENT,
                    "was given 1",
                    () -> appender.row(2, 2).row(3));
            assertFails(ErrorCode.INVALID_ARGUMENT, "was given 3", () -> appender.row(3, 3, 3));
            assertFails(ErrorCode.INVALID_ARGUMENT, "not been ended", appender.add(4)::flush);
            assertFails(ErrorCode.TYPE_MISMATCH, "column \"x\"", () -> appender.row(5, List.of(1)));
            appender.row(6, null);
        }
        assertThat(rows(db.table("t"))).containsExactly("1|0.5", "6|null");
    }

    @Test
    void anAppenderDoesNotFillATableThatHasGone() {
        db.sql("CREATE TABLE t (n BIGINT)");
        Appender appender = db.appender("t");
        IntStream.range(0, 5000).forEach(appender::row);
        db.sql("CREATE OR REPLACE TABLE t (n BIGINT)");
        assertFails(ErrorCode.NOT_FOUND, "dropped or replaced", appender::flush);
        assertFails(ErrorCode.NOT_FOUND, "dropped or replaced", appender.row(1)::close);
        assertFails(ErrorCode.CLOSED, "appender", () -> appender.row(1));
        assertIdleAndUsable(db);
    }

    @Test
    void anAppendPastTheMemoryLimitChangesNothing() {
        Gatun small = open(Gatun.builder().memoryLimit("4MB"));
        small.sql("CREATE TABLE t (s VARCHAR)");
        try (Appender appender = small.appender("t")) {
            appender.row("first").flush();
            assertFails(
                    ErrorCode.OUT_OF_MEMORY,
                    "memory limit",
                    () -> IntStream.range(0, 1_000_000).forEach(n -> appender.row("x".repeat(100) + n)));
        }
        assertThat(rows(small.table("t"))).containsExactly("first");
    }

    @Test
    void smallAppendsEndAsCompactAsOneLoad() {
        db.sql("CREATE TABLE t (n BIGINT)");
        try (Appender appender = db.appender("t")) {
            for (long n = 0; n < 100_000; n++) {
                appender.add(n % 100).endRow();
                if (n % 20 == 19) {
                    appender.flush();
                }
            }
        }
        // A byte a row, where a chunk of each append would take 13.
        await(() -> db.memoryUsed() < 150_000);
        assertThat(db.table("t").toList(Long.class))
                .isEqualTo(
                        LongStream.range(0, 100_000).map(n -> n % 100).boxed().toList());
    }
}
