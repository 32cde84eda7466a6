package dev.gatun.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kill leaves on disk what is there at that moment. So each test copies the folder after every step of a write. */
class KilledCopyTest {
    private static final String OLD =
            "COPY (SELECT n, n % 3 AS k FROM range(6) AS t(n)) TO '@' (FORMAT arrow, PARTITION_BY k)";
    private static final String NEW = "COPY (SELECT n + 100 AS n, n % 2 + 2 AS k FROM range(4) AS t(n)) TO '@'";
    private static final String OWN = "COPY (SELECT n + 100 AS n, k + 1 AS k FROM '@') TO '@'";

    private final Gatun db = Gatun.builder().threads(1).open();
    private int copies;

    @TempDir
    Path temp;

    @AfterEach
    void close() {
        db.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", APPEND", ", OVERWRITE", ", OVERWRITE_OR_IGNORE"})
    void aKillShowsOldRowsOrNewOrAnErrorAndARerunEqualsOneRun(String mode) throws IOException {
        String copy = NEW + " (FORMAT arrow, PARTITION_BY k" + mode + ")";
        Path folder = temp.resolve("data");
        if (!mode.isEmpty()) {
            run(OLD, folder);
        }
        String before = read(folder);
        List<Path> kills = killsDuring(copy, folder);
        String after = read(folder);

        List<String> seen = kills.stream().map(this::read).toList();
        assertThat(seen).isSubsetOf(before, after, "incomplete").contains("incomplete");
        for (Path killed : kills) {
            // The rerun may be killed too, while it undoes the first.
            List<Path> again = killsDuring(copy, killed);
            Path twice = again.get(kills.indexOf(killed) % Math.min(6, again.size()));
            assertThat(read(twice)).isIn(before, after, "incomplete");
            run(copy, twice);
            for (Path rerun : List.of(killed, twice)) {
                assertThat(read(rerun)).isEqualTo(after);
                assertThat(tree(rerun)).isEqualTo(tree(folder));
            }
        }
    }

    @Test
    void aRerunOverItsOwnInputEqualsOneRun() throws IOException {
        String copy = OWN + " (FORMAT arrow, PARTITION_BY k, OVERWRITE)";
        Path folder = temp.resolve("data");
        run(OLD, folder);
        List<Path> kills = killsDuring(copy, folder);
        String after = read(folder);
        List<Path> files = tree(folder);

        assertThat(kills.stream().map(this::read)).contains(after, "incomplete");
        for (Path killed : kills) {
            if (read(killed).equals("incomplete")) {
                assertThat(read(killed.resolve("k=2"))).isEqualTo("incomplete");
            }
            putInPlace(killed, folder);
            run("-- again\n" + copy, folder);
            assertThat(read(folder)).isEqualTo(after);
            assertThat(tree(folder)).isEqualTo(files);
        }
        run(copy, folder);
        assertThat(read(folder)).startsWith("[200 2");
    }

    @Test
    void aRerunWhoseOtherInputHasChangedIsNewWork() throws IOException {
        String copy = "COPY (FROM '@' UNION ALL FROM '@.csv') TO '@' (FORMAT arrow, PARTITION_BY k, OVERWRITE)";
        Path folder = temp.resolve("data");
        run(OLD, folder);
        Files.writeString(temp.resolve("data.csv"), "n,k\n70,0\n");
        putInPlace(killsDuring(copy, folder).getLast(), folder);

        Files.writeString(temp.resolve("data.csv"), "n,k\n800,0\n");
        run(copy, folder);
        assertThat(read(folder)).endsWith("5 2, 70 0, 800 0]");
    }

    @Test
    void anAppendWithNotedTypesIsNeverAppliedTwice() {
        String copy = "COPY (SELECT 1 AS n, '12345' AS k) TO '@' (FORMAT arrow, PARTITION_BY k, APPEND)";
        Path folder = temp.resolve("data");
        run(copy, folder);
        for (Path killed : killsDuring(copy, folder)) {
            run(copy, killed);
            assertThat(read(killed)).isEqualTo("[1 12345, 1 12345]");
        }
    }

    @Test
    void whatAKilledWriteOfOneFileLeftGoesWithTheNext() throws IOException {
        Path folder = Files.createDirectory(temp.resolve("data"));
        Path killed;
        try (Replacement replacement = Replacement.begin(folder.resolve("x.arrow"))) {
            replacement.channel().write(ByteBuffer.allocate(1 << 16));
            killed = snapshot(folder);
        }
        assertThat(read(killed)).isEqualTo("nothing");

        run("COPY (SELECT 1 AS n, 2 AS k) TO '@/x.arrow'", killed);
        assertThat(killed.toFile().list()).containsExactly("x.arrow");
        assertThat(read(killed)).isEqualTo("[1 2]");
    }

    private List<Path> killsDuring(String copy, Path folder) {
        List<Path> kills = new ArrayList<>();
        ScopedValue.where(Steps.AFTER_STEP, () -> kills.add(snapshot(folder))).run(() -> run(copy, folder));
        return kills;
    }

    private void putInPlace(Path killed, Path folder) throws IOException {
        Files.move(folder, temp.resolve("spent" + copies++));
        Files.move(killed, folder);
    }

    private Path snapshot(Path folder) {
        Path copy = temp.resolve("killed" + copies++);
        try {
            for (Path path : tree(folder)) {
                Files.copy(folder.resolve(path), copy.resolve(path));
            }
            return copy;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<Path> tree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.map(folder::relativize).sorted().toList();
        }
    }

    private void run(String sql, Path folder) {
        db.sql(sql.replace("@", folder.toString()));
    }

    private String read(Path folder) {
        try {
            return db.sql("SELECT n || ' ' || k FROM '" + folder + "' ORDER BY ALL")
                    .toList(String.class)
                    .toString();
        } catch (GatunException failure) {
            if (failure.code() == ErrorCode.NOT_FOUND) {
                return "nothing";
            }
            assertThat(failure).hasMessageContaining("the dataset is incomplete");
            return "incomplete";
        }
    }
}
