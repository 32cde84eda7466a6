package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends EngineFixture {
    private static final String NUMBERS = "SELECT n, 'row ' || n % 10 AS label FROM generate_series(1, 20000) AS t(n)";

    @TempDir
    Path folder;

    @Test
    void writesBothFormatsAsArrowReadsThem() throws IOException {
        assertThat(copy(NUMBERS, "file.arrow", "").toList(Long.class)).containsExactly(20000L);
        copy(NUMBERS, "named.arrows", "");
        copy(NUMBERS, "asked.bin", "(FORMAT arrows)");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(db.sql(NUMBERS).writeArrowStream(out)).isEqualTo(20000);

        db.register("a", new ArrowFileReader(Files.newByteChannel(folder.resolve("file.arrow")), allocator));
        db.register("b", new ArrowStreamReader(Files.newInputStream(folder.resolve("named.arrows")), allocator));
        db.register("c", new ArrowStreamReader(Files.newInputStream(folder.resolve("asked.bin")), allocator));
        db.register("d", new ArrowStreamReader(new ByteArrayInputStream(out.toByteArray()), allocator));
        List<String> expected = rows(db.sql(NUMBERS));
        for (String table : List.of("a", "b", "c", "d")) {
            assertThat(rows(db.table(table))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lz4", "'ZSTD'"})
    void compresses(String codec) throws IOException {
        copy(NUMBERS, "plain.arrow", "");
        copy(NUMBERS, "packed.arrow", "(COMPRESSION " + codec + ")");
        assertThat(Files.size(folder.resolve("packed.arrow"))).isLessThan(Files.size(folder.resolve("plain.arrow")));
        assertThat(rows(db.read(folder.resolve("packed.arrow")))).isEqualTo(rows(db.sql(NUMBERS)));
    }

    @Test
    void refusesOtherFormatsAndOptionsByName() {
        assertFails(ErrorCode.UNSUPPORTED, "xlsx", () -> copy(NUMBERS, "x.xlsx", ""));
        assertFails(ErrorCode.UNSUPPORTED, "orc", () -> copy(NUMBERS, "x.arrow", "(FORMAT orc)"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "gzip", () -> copy(NUMBERS, "x.arrow", "(COMPRESSION gzip)"));
        assertFails(ErrorCode.INVALID_ARGUMENT, "header", () -> copy(NUMBERS, "x.arrow", "(HEADER)"));
        assertFails(ErrorCode.IO, "no such folder", () -> copy(NUMBERS, "absent/x.arrow", ""));
        assertFails(ErrorCode.IO, "not a regular file", () -> db.sql(NUMBERS).writeArrow(Path.of("/dev/null")));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailedOrCancelledCopyLeavesOnlyTheOldFile() throws InterruptedException {
        Path file = folder.resolve("x.arrow");
        db.sql("SELECT 'old'").writeArrow(file);
        assertFails(ErrorCode.OVERFLOW, "", () -> copy("SELECT n * 92233720368547 FROM " + ENDLESS, "x.arrow", ""));
        assertThat(folder.toFile().list()).containsExactly("x.arrow");

        String slow = "SELECT n FROM " + ENDLESS + " WHERE n % 1000000 = 0";
        Thread caller = Thread.currentThread();
        Thread.ofPlatform().start(() -> {
            await(() -> folder.toFile().list().length == 2);
            caller.interrupt();
        });
        assertFails(ErrorCode.CANCELLED, "interrupted", () -> copy(slow, "x.arrow", ""));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.toFile().list()).containsExactly("x.arrow");

        CompletableFuture<?> copying = CompletableFuture.runAsync(() -> copy(slow, "x.arrow", ""));
        await(() -> folder.toFile().list().length == 2);
        db.close();
        assertThat(folder.toFile().list()).containsExactly("x.arrow");
        assertThatThrownBy(copying::join).hasMessageContaining("engine is closed");
        assertThat(rows(open(Gatun.builder()).read(file))).containsExactly("old");
    }

    @Test
    void aQueryMayReplaceItsOwnInput() {
        Path file = folder.resolve("x.arrow");
        db.sql(NUMBERS).writeArrow(file);
        db.register("t", file);
        for (int round = 1; round <= 3; round++) {
            db.sql("COPY (SELECT n + ? AS n, label FROM t) TO '" + file + "'", 1);
            assertThat(rows(db.sql("SELECT min(n), count(*) FROM '" + file + "'")))
                    .containsExactly(round + 1 + "|20000");
        }
    }

    @Test
    void aReplacedFileKeepsItsLinksAndPermissions() throws IOException {
        Path file = Files.createFile(folder.resolve("private.arrow"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.arrow"), file);
        assertThat(db.sql("SELECT 1 AS n LIMIT 0").writeArrow(link)).isZero();
        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(db.read(file).schema().names()).containsExactly("n");
    }

    @Test
    void aMissingOrBrokenFileIsNamed() throws IOException {
        assertFails(ErrorCode.NOT_FOUND, "absent.arrow", () -> db.register("t", folder.resolve("absent.arrow")));
        Path broken = Files.writeString(folder.resolve("broken.arrow"), "ARROW1\0\0 and then nothing of the kind");
        assertFails(ErrorCode.INVALID_DATA, "broken.arrow", () -> db.read(broken));
        assertIdleAndUsable(db);
    }

    @Test
    void aFailedWriteStopsTheQuery() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertFails(
                ErrorCode.IO, "closed", () -> db.sql("SELECT n FROM " + ENDLESS).writeArrowStream(closed));
        assertIdleAndUsable(db);
    }

    private DataFrame copy(String query, String name, String options) {
        return db.sql("COPY (" + query + ") TO '" + folder.resolve(name) + "' " + options);
    }
}
