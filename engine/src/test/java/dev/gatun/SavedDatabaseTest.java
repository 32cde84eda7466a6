package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** EXPORT DATABASE and IMPORT DATABASE. */
class SavedDatabaseTest extends EngineFixture {
    private final Gatun other = open(Gatun.builder());
    private Path folder;

    @BeforeEach
    void fill(@TempDir Path parent) {
        folder = parent.resolve("day=1").resolve("saved");
        db.sql("CREATE TABLE defined (id INTEGER NOT NULL, note VARCHAR DEFAULT 'it''s;' || 1) -- a remark");
        db.sql("INSERT INTO defined VALUES (1, NULL), (2, ''), (3, 'three')");
        db.sql("DELETE FROM defined WHERE id = 3");
        db.sql("""
                CREATE TABLE "../a ""b""'" AS SELECT 255::UTINYINT AS small, [{'at': TIMESTAMP_NS '2024-01-01'}] AS nested,
                INTERVAL '1 month 3 milliseconds' AS span, 1.50 AS price, NULL AS nothing""");
        db.sql("CREATE INDEX by_note ON defined (note, id)");
        db.sql("CREATE TABLE empty AS FROM range(0)");
        db.sql("CREATE VIEW doubled AS SELECT 2 * id AS id FROM defined");
    }

    @Test
    void everythingComesBack() {
        run(db, "EXPORT");
        run(other, "IMPORT");
        for (String name : List.of("defined", "../a \"b\"'", "empty", "doubled")) {
            assertThat(other.table(name).schema()).isEqualTo(db.table(name).schema());
            assertThat(rows(other.table(name))).isEqualTo(rows(db.table(name)));
        }
        other.sql("DROP INDEX by_note");
        other.sql("INSERT INTO defined (id) VALUES (4)");
        assertThat(rows(other.sql("SELECT note FROM defined WHERE id = 4"))).containsExactly("it's;1");
        assertFails(ErrorCode.INVALID_DATA, "NOT NULL", () -> other.sql("INSERT INTO defined (note) VALUES ('')"));
    }

    @Test
    void whatParquetWouldChangeComesBack() {
        db.sql("CREATE TABLE spans (span INTERVAL, spans MAP(INTERVAL, INTERVAL[]))");
        db.sql(
                "INSERT INTO spans VALUES ('-1 month 3 days -9999 hours', MAP {'1 microsecond': ['-1 day', NULL]}), (NULL, NULL)");
        db.sql("""
                CREATE TABLE odd AS SELECT '01:02:03'::TIME_S AS "a ""b""\", TIMESTAMP_S '2024-01-01' AS second,
                    [1, 2]::INTEGER[2] AS pair, {'from': INTERVAL '-1 microsecond'} AS span, NULL AS nothing, 1 AS n, 2 AS n""");
        run(db, "EXPORT");
        run(other, "IMPORT");
        for (String name : List.of("spans", "odd")) {
            assertThat(other.table(name).schema()).isEqualTo(db.table(name).schema());
            assertThat(rows(other.table(name))).isEqualTo(rows(db.table(name)));
        }
    }

    @Test
    void aLaterExportReplacesOnlyItsOwnFiles() throws IOException {
        run(db, "EXPORT");
        Files.writeString(folder.resolve("mine.parquet"), "mine");
        db.sql("DROP TABLE empty");
        db.sql("INSERT INTO defined VALUES (5, 'five')");
        run(db, "EXPORT");
        assertThat(files()).hasSize(4).contains(folder.resolve("mine.parquet"));
        run(other, "IMPORT");
        assertThat(other.table("defined").count()).isEqualTo(3);
    }

    @Test
    void aFailedExportLeavesTheEarlierOne() throws IOException {
        run(db, "EXPORT");
        List<Path> before = files();
        db.sql("CREATE TABLE last AS SELECT ? AS span", Duration.ofNanos(1));
        assertThatThrownBy(() -> run(db, "EXPORT")).hasMessageContaining("a fraction of a microsecond");
        assertThat(files()).isEqualTo(before);
        run(other, "IMPORT");
    }

    @Test
    void aFailedImportMakesNothing() throws IOException {
        run(db, "EXPORT");
        other.sql("CREATE VIEW doubled AS SELECT 1");
        assertFails(ErrorCode.ALREADY_EXISTS, "doubled", () -> run(other, "IMPORT"));
        other.sql("DROP VIEW doubled");
        Files.delete(files().stream()
                .filter(file -> file.toString().contains("empty"))
                .findAny()
                .orElseThrow());
        assertThatThrownBy(() -> run(other, "IMPORT")).hasMessageContaining("empty-");
        assertFails(ErrorCode.NOT_FOUND, "defined", () -> other.table("defined"));
        assertIdleAndUsable(other);
    }

    @Test
    void someoneElsesScriptIsNeitherRunNorReplaced() throws IOException {
        Path script = Files.createDirectories(folder).resolve("schema.sql");
        Files.writeString(script, "CREATE TABLE theirs (n INTEGER);");
        assertFails(ErrorCode.INVALID_DATA, "not written by EXPORT DATABASE", () -> run(db, "EXPORT"));
        assertFails(ErrorCode.INVALID_DATA, "not written by EXPORT DATABASE", () -> run(other, "IMPORT"));
        Files.writeString(script, "-- Gatun database, format 1\nCREATE TABLE t AS FROM '../other.parquet';");
        assertFails(ErrorCode.INVALID_DATA, "not one of its own", () -> run(other, "IMPORT"));
    }

    private void run(Gatun engine, String verb) {
        engine.sql(verb + " DATABASE '" + folder + "'");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }
}
