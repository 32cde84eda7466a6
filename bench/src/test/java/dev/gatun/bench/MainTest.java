package dev.gatun.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class MainTest {
    @TempDir
    static Path data;

    private final StringWriter output = new StringWriter();

    @Test
    void tpchAgreesWithDuckDb() {
        assertThat(bench("tpch-arrow", "--only=^q[16]$")).as(output.toString()).isZero();
        assertThat(output.toString())
                .containsPattern("(?m)^q1 +4 .*\\dx$")
                .containsPattern("(?m)^q6 +1 .*\\dx$")
                .contains("DuckDB v2.", "answers agree");
    }

    @Test
    void theMechanismsAgreeWithTheirNaiveForms() {
        assertThat(bench("mechanisms", "--only", "^(gather|merge|claims)"))
                .as(output.toString())
                .isZero();
        assertThat(output.toString()).contains("against per row", "speed-up", "goal never slower");
    }

    @Test
    void refusesNamesThatItDoesNotKnow() {
        assertThat(bench("tcph")).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(bench("--only", "q99")).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(output.toString()).contains("not [tcph]", "No benchmark's name matches q99");
    }

    private int bench(String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--scale=0.01", "--threads=2", "--seconds=0", "--warm-up=0", "--data-dir=" + data));
        PrintWriter out = new PrintWriter(output);
        return new CommandLine(new Main()).setOut(out).setErr(out).execute(all.toArray(String[]::new));
    }
}
