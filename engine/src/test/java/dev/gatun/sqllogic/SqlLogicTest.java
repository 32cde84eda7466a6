package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every {@link Script} in {@code src/test/sql} on Gatun, and on DuckDB to check what the script expects. */
class SqlLogicTest {
    /** Stands in a script for a folder that is empty when the script starts. */
    private static final String DIRECTORY = "__DIRECTORY__";

    @TempDir
    Path directory;

    static List<Script> scripts() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/sql"))) {
            return files.filter(
                            file -> file.getFileName().toString().matches(System.getProperty("gatun.scripts", ".*")))
                    .sorted()
                    .map(Script::read)
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void oneThreadWithFullBatches(Script script) throws SQLException {
        run(script, new Database.OfGatun(Gatun.builder().threads(1).open()));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void fourThreadsWithTinyBatches(Script script) throws SQLException {
        run(script, new Database.OfGatun(Gatun.builder().threads(4).batchRows(3).open()));
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void duckDbAgrees(Script script) throws SQLException {
        run(script, Database.OfDuckDb.open());
    }

    private void run(Script script, Database database) throws SQLException {
        boolean isGatun = database instanceof Database.OfGatun;
        SoftAssertions softly = new SoftAssertions();
        try (database) {
            for (Script.Entry entry : script.entries()) {
                if (isGatun || !entry.onlyGatun()) {
                    softly.assertThat(outcome(entry, entry.sql(), database, directory))
                            .as("%s:%d %s", script, entry.line(), entry.sql())
                            .isEqualTo(entry.expected());
                }
            }
        }
        softly.assertAll();
    }

    /** What running {@code text} in place of the entry's own gives, in the form of its expected lines. */
    static List<String> outcome(Script.Entry entry, String text, Database database, Path directory) {
        String sql = text.replace(DIRECTORY, directory.toString());
        try {
            if (entry.kind() != Script.Kind.QUERY) {
                database.execute(sql);
                return List.of();
            }
            List<List<String>> lines = database.query(sql);
            assertThat(lines.getFirst()).as(sql).hasSize(entry.columns());
            return lines.stream()
                    .skip(entry.withNames() ? 0 : 1)
                    .map(line -> line.stream().map(SqlLogicTest::show).collect(Collectors.joining("\t")))
                    .toList();
        } catch (GatunException failure) {
            return List.of(failure.code() + ": " + failure.getMessage().replace(directory.toString(), DIRECTORY));
        } catch (SQLException failure) {
            // DuckDB words its errors in its own way.
            return entry.kind() == Script.Kind.ERROR ? entry.expected() : List.of(failure.toString());
        }
    }

    private static String show(String value) {
        return value == null ? "NULL" : value.isEmpty() ? "(empty)" : value.replace("\n", "\\n");
    }
}
