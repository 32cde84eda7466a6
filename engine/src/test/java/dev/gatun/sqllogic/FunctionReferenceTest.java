package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import dev.gatun.error.GatunException;
import dev.gatun.typing.TypeRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the function reference in {@code docs} to the engine: every name is there, and every example is true. */
class FunctionReferenceTest {
    private static final String HEADER = "| function | meaning | example | result |";
    private static final String ONLY_GATUN = "†";
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*(?=\\(|$)");
    private static final Pattern SETUP = Pattern.compile("```sql\n(CREATE TABLE .*?)```", Pattern.DOTALL);

    record Row(List<String> names, String example, String result, boolean onlyGatun) {
        static Row parse(String line) {
            String[] cells = line.split("(?<!\\\\)\\|", -1);
            assertThat(cells).as(line).hasSize(6);
            List<String> names = code(cells[1]).stream()
                    .map(NAME::matcher)
                    .filter(Matcher::lookingAt)
                    .map(Matcher::group)
                    .toList();
            return new Row(names, code(cells[3]).getFirst(), code(cells[4]).getFirst(), cells[4].contains(ONLY_GATUN));
        }

        private static List<String> code(String cell) {
            return CODE.matcher(cell)
                    .results()
                    .map(span -> span.group(1).replace("\\|", "|"))
                    .toList();
        }

        String sql() {
            return example.startsWith("SELECT ") ? example : "SELECT " + example;
        }
    }

    record Page(Path file, List<String> setup, List<Row> rows) {
        static Page read(Path file) throws IOException {
            String text = Files.readString(file);
            List<Row> rows = new ArrayList<>();
            boolean inTable = false;
            for (String line : text.lines().toList()) {
                inTable &= line.startsWith("|");
                if (inTable && !line.startsWith("|---")) {
                    rows.add(Row.parse(line));
                }
                inTable |= line.equals(HEADER);
            }
            return new Page(
                    file,
                    SETUP.matcher(text).results().map(block -> block.group(1)).toList(),
                    rows);
        }

        @Override
        public String toString() {
            return file.getFileName().toString();
        }
    }

    static List<Page> pages() throws IOException {
        List<Page> pages = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("../docs"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(Page.read(file));
            }
        }
        pages.removeIf(page -> page.rows().isEmpty());
        return pages;
    }

    @Test
    void namesAreThoseOfTheEngine() throws IOException {
        Set<String> documented = new TreeSet<>();
        pages().forEach(page -> page.rows().forEach(row -> documented.addAll(row.names())));
        Set<String> known = new TypeRules(ZoneOffset.UTC, Instant.EPOCH).functionNames();
        assertThat(known.stream().filter(name -> !documented.contains(name)))
                .as("undocumented")
                .isEmpty();
        assertThat(documented.stream().filter(name -> !known.contains(name)))
                .as("documented, but missing")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesHold(Page page) throws SQLException {
        run(page, page.rows(), new Database.OfGatun(Gatun.open()));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void duckDbAgrees(Page page) throws SQLException {
        run(page, page.rows().stream().filter(row -> !row.onlyGatun()).toList(), Database.OfDuckDb.open());
    }

    private static void run(Page page, List<Row> rows, Database database) throws SQLException {
        try (database) {
            for (String statement : page.setup()) {
                database.execute(statement);
            }
            List<String> wrong = new ArrayList<>();
            for (Row row : rows) {
                String result = result(row, database);
                if (!result.equals(row.result())) {
                    wrong.add("\n" + page + ": " + row.example() + " gives " + result + ", not " + row.result());
                }
            }
            assertThat(wrong).isEmpty();
        }
    }

    private static String result(Row row, Database database) {
        try {
            return database.query(row.sql()).stream()
                    .skip(1)
                    .map(line -> line.stream()
                            .map(value -> value == null ? "NULL" : value)
                            .collect(Collectors.joining(" ")))
                    .collect(Collectors.joining(", "));
        } catch (GatunException | SQLException failure) {
            return failure.toString();
        }
    }
}
