package dev.gatun.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.bench.data.Tpch;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MainTest {
    @TempDir
    static Path data;

    private final StringWriter output = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"tpch", "tpch-arrow", "tpch-parquet"})
    void allOfTpchAgreesWithDuckDb(String suite) {
        assertThat(bench(suite)).as(output.toString()).isZero();
        for (int query = 1; query <= Tpch.QUERIES; query++) {
            assertThat(output.toString()).containsPattern("(?m)^q" + query + " +[1-9]\\d* .*\\dx$");
        }
        assertThat(output.toString()).contains("DuckDB v2.", "answers agree", "goal");
    }

    @Test
    void joinsAndSortsAgreeWithDuckDb() {
        assertThat(bench("joins", "sort")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("join-star", "sort-keys", "answers agree");
    }

    @Test
    void operatorsAndFunctionsAgreeWithDuckDb() {
        assertThat(bench("operators", "functions")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("window-rank", "time-parts", "none under 0.7x");
    }

    @Test
    void javaFunctionsAreJudged() {
        assertThat(bench("java")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("built-in ms", "goal");
    }

    @Test
    void filesAgreeWithDuckDb() {
        assertThat(bench("files")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("answers agree", "reads back equal", "of DuckDB's size", "memory-csv");
    }

    @Test
    void loadingAndPlanningAreJudged() {
        assertThat(bench("load", "plan")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("tables agree", "goal half", "goal under 2.0 ms");
    }

    @Test
    void theMechanismsAgreeWithTheirNaiveForms() {
        assertThat(bench("mechanisms", "--only", "^(gather|merge|claims)"))
                .as(output.toString())
                .isZero();
        assertThat(output.toString()).contains("against per row", "speed-up", "goal never slower");
    }

    @Test
    void liveTablesAgreeWithTheirRivals() {
        assertThat(benchAt(0.001, "live", "range-joins")).as(output.toString()).isZero();
        assertThat(output.toString()).contains("commits to a group", "search-strings", "goal 5x", "answers agree");
    }

    @Test
    void refusesNamesThatItDoesNotKnow() {
        assertThat(bench("tcph")).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(bench("--only", "q999")).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(output.toString()).contains("not [tcph]", "No benchmark's name matches q999");
    }

    private int bench(String... arguments) {
        return benchAt(0.01, arguments);
    }

    private int benchAt(double scale, String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--scale=" + scale, "--threads=2", "--seconds=0", "--warm-up=0", "--data-dir=" + data));
        PrintWriter out = new PrintWriter(output);
        return new CommandLine(new Main()).setOut(out).setErr(out).execute(all.toArray(String[]::new));
    }
}
