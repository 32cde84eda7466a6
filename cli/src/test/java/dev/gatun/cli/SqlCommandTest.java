package dev.gatun.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCommandTest {
    private static final String ENDLESS = "generate_series(1, 1000000000000000) AS t(n)";

    @TempDir
    Path folder;

    private record Outcome(int exitCode, String out, String err) {}

    @Test
    void theGuidesExamplesPrintWhatItShows() throws IOException {
        assertThat(Pattern.compile("(?s)```console\n\\$ bin/gatun sql (?:--format (\\w+) )?\"(.*?)\"\n(.*?)```")
                        .matcher(Files.readString(Path.of("../docs/cli.md")))
                        .results())
                .hasSize(3)
                .allSatisfy(example -> assertThat(
                                print(Objects.requireNonNullElse(example.group(1), "table"), example.group(2)))
                        .isEqualTo(example.group(3)));
    }

    @Test
    void aTableAlignsWideCharactersAndEscapesControls() {
        assertThat(print(
                        "table",
                        "SELECT * FROM (VALUES ('東京', 1), ('e\u0301🚢', 22), (NULL, NULL), ('a\n\u001b[', 3)) t(s, n)"))
                .isEqualTo("""
                        s          │       n
                        VARCHAR    │ INTEGER
                        ───────────┼────────
                        東京       │       1
                        e\u0301🚢        │      22
                        NULL       │    NULL
                        a\\n\\u001b[ │       3
                        (4 rows)
                        """);
        assertThat(Stream.of("👨\u200d👩\u200d👧", "🇵🇦", "한", "❤\ufe0f", "ｱb", "Ａ")
                        .map(Terminal::width))
                .containsOnly(2);
    }

    @Test
    void aLongTableRepeatsItsHeaderOnlyToWiden() {
        List<String> lines = print("table", "SELECT n FROM generate_series(985001, 1015000) AS t(n)")
                .lines()
                .toList();
        assertThat(lines).hasSize(30_000 + 2 * 3 + 1).endsWith("1015000", "(30000 rows)");
        assertThat(lines.get(3 + TablePrinter.PAGE_ROWS)).isEqualTo("      n");
    }

    @Test
    void csvQuotesOnlyWhatItMust() {
        assertThat(
                        print(
                                "csv",
                                "SELECT 'say \"hi\"' AS \"a,b\", 'x\ry' AS c, 'é\n' AS c, -1.5 AS d, NULL::INT AS e, 'plain' f"))
                .isEqualTo("\"a,b\",c,c,d,e,f\n\"say \"\"hi\"\"\",\"x\ry\",\"é\n\",-1.5,,plain\n");
        assertThat(print("csv", "SELECT 1 AS n LIMIT 0")).isEqualTo("n\n");
        String large = "x".repeat(200_000);
        assertThat(print("csv", "SELECT '" + large + "' AS a, '" + large + ",' AS b"))
                .isEqualTo("a,b\n" + large + ",\"" + large + ",\"\n");
        assertThat(print("csv", "SELECT n FROM generate_series(1, 300000) AS t(n)"))
                .isEqualTo(LongStream.rangeClosed(1, 300_000)
                        .mapToObj(Long::toString)
                        .collect(Collectors.joining("\n", "n\n", "\n")));
    }

    @Test
    void jsonParsesBackToTheSameValues() throws IOException {
        String text = "q\" b\\ \n\t\u0001 東🚢";
        String json = print(
                "json",
                "SELECT '" + text
                        + "' AS \"k\"\"\", true a, 1e100 a, '-inf'::FLOAT a_1, NULL n FROM generate_series(1, 2)");
        assertThat(json.lines()).hasSize(4);
        List<String> tokens = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                tokens.add((token == JsonToken.VALUE_STRING ? "string " : "") + parser.getText());
            }
        }
        assertThat(tokens)
                .hasSize(26)
                .startsWith(
                        "[",
                        "{",
                        "k\"",
                        "string " + text,
                        "a",
                        "true",
                        "a_2",
                        "1e+100",
                        "a_1",
                        "string -inf",
                        "n",
                        "null",
                        "}");
        assertThat(print("json", "SELECT 0.5::DECIMAL(2,2) a, (-0.5)::DECIMAL(1,1) b"))
                .contains("{\"a\":0.50,\"b\":-0.5}");
        assertThat(print("json", "SELECT 1 LIMIT 0; SELECT 1 AS n")).isEqualTo("[]\n[\n{\"n\":1}\n]\n");
    }

    @Test
    void arrowOutputCanBeQueriedAgain() throws IOException {
        Path file = folder.resolve("a=b.arrows");
        try (OutputStream out = Files.newOutputStream(file)) {
            String[] arguments = {"sql", "--format", "arrow", "CREATE VIEW v AS SELECT 7 AS n; SELECT * FROM v"};
            assertThat(Main.run(arguments, System.in, out, System.err)).isZero();
        }
        assertThat(run("", "--table", "t=" + file, "--format=CSV", "SELECT n FROM t")
                        .out())
                .isEqualTo("n\n7\n");
    }

    @Test
    void noneComputesEveryColumnAndPrintsNothing() {
        assertThat(print("none", "SELECT n FROM generate_series(1, 100000) AS t(n)"))
                .isEmpty();
        assertFailure("verflow", run("", "--format", "none", "SELECT n * 92233720368547 FROM " + ENDLESS));
    }

    @Test
    void statementsComeFromAnArgumentAFileOrStdin() throws IOException {
        String script = "-- a comment; then\nSET TimeZone = 'UTC'; SELECT 'é;' AS s;\n";
        Path file = Files.writeString(folder.resolve("script.sql"), "\uFEFF" + script.replace("\n", "\r\n"));
        assertThat(List.of(
                        run("", "--format", "csv", script),
                        run("", "--format", "csv", "-f", file.toString()),
                        run(script, "--format", "csv")))
                .containsOnly(new Outcome(0, "s\n\"é;\"\n", ""));
        assertThat(run(" ; ")).isEqualTo(new Outcome(0, "", ""));
        Files.write(file, new byte[] {'\'', (byte) 0xE9, '\''});
        assertFailure("not UTF-8", run("", "-f", file.toString()));
    }

    @Test
    void aFailureStopsTheScriptUnlessAskedToKeepGoing() {
        String script = "SELECT 1 a; SELEC 2;\nSELECT nope; SELECT 4 b";
        Outcome stopped = run("", "--format", "csv", script);
        assertThat(stopped.out()).isEqualTo("a\n1\n");
        assertThat(stopped.exitCode()).isEqualTo(1);
        Outcome continued = run("", "--format", "csv", "--keep-going", "--timing", script);
        assertThat(continued.out()).isEqualTo("a\n1\nb\n4\n");
        assertThat(continued.exitCode()).isEqualTo(1);
        assertThat(continued.err())
                .matches(
                        "Time: \\d+\\.\\d\\d ms\nError: .*line 1, column 13.*\nError: .*line 2, column 8.*\nTime: .* ms\n");
    }

    @Test
    void limitsReachTheEngine() {
        assertFailure("timeout of 200 ms", run("", "--timeout", "0.2s", "SELECT max(n % 7) FROM " + ENDLESS));
        assertFailure(
                "8000000",
                run(
                        "",
                        "--memory-limit",
                        "8MB",
                        "--threads",
                        "1",
                        "--temp-dir",
                        folder.toString(),
                        "SELECT n FROM " + ENDLESS + " GROUP BY n"));
    }

    @Test
    void explainPrintsAStepToALine() {
        assertThat(print("table", "EXPLAIN SELECT sum(n) FROM " + ENDLESS + " WHERE n > 3"))
                .doesNotContain("\\n")
                .containsPattern("(?is)aggregate.*\n.*filter");
    }

    @ParameterizedTest
    @CsvSource({
        "--formt csv, --formt",
        "--format xml, xml",
        "--threads 0, threads",
        "--threads two, two",
        "--threads, --threads",
        "--timeout 30, 30s",
        "--memory-limit big, big",
        "--temp-dir absent, absent",
        "--table t, NAME=PATH",
        "--table t=absent.arrow, absent.arrow",
        "-f absent.sql, no such file",
        "-f x.sql VALUES(1), not both",
        "SELECT 1, quotes"
    })
    void aUsageErrorNamesItsCause(String arguments, String cause) {
        assertFailure(cause, run("", arguments.split(" ", -1)));
    }

    @Test
    void helpListsTheOptions() {
        Outcome help = run("", "--help");
        assertThat(help.exitCode()).isZero();
        assertThat(help.out()).contains("--table", "--memory-limit", "--keep-going");
    }

    @Test
    void aFullDiskIsAnError() {
        OutputStream full = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        for (String format : List.of("table", "csv", "json", "arrow")) {
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            String[] arguments = {"sql", "--keep-going", "--format", format, "SELECT 1; SELECT 2"};
            assertThat(Main.run(arguments, System.in, full, err)).isEqualTo(1);
            assertThat(err.toString(StandardCharsets.UTF_8))
                    .isEqualTo("Error: cannot write the output: No space left on device\n");
        }
    }

    @Test
    void aPatternIsATableAndItsNoticesGoToStderr() throws IOException {
        Files.writeString(folder.resolve("1.csv"), "Report\n\nn,s\n1,a\n2,b\n");
        Files.writeString(folder.resolve("2.csv"), "n,s\n3,c\n");

        Outcome outcome = run("", "--format", "csv", "--table", "t=" + folder + "/*.csv", "SELECT sum(n) AS n FROM t");
        assertThat(outcome.out()).isEqualTo("n\n6\n");
        assertThat(outcome.err())
                .startsWith("Notice: " + folder.resolve("1.csv"))
                .hasLineCount(1);
    }

    private static void assertFailure(String cause, Outcome outcome) {
        assertThat(outcome.err()).startsWith("Error: ").contains(cause).hasLineCount(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    private static String print(String format, String sql) {
        Outcome outcome = run("", "--format", format, sql);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.exitCode()).isZero();
        return outcome.out();
    }

    private static Outcome run(String stdin, String... options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Main.run(
                Stream.concat(Stream.of("sql"), Stream.of(options)).toArray(String[]::new),
                new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)),
                out,
                err);
        return new Outcome(exitCode, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }
}
