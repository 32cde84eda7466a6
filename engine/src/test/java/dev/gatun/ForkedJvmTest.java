package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link Scenarios} in JVMs set up as users' are: without access checks, and with flags left out. */
@Timeout(60)
class ForkedJvmTest {
    private static final String VECTOR = "--add-modules=jdk.incubator.vector";
    private static final String OPENS = "--add-opens=java.base/java.nio=ALL-UNNAMED";
    private static final String UNSAFE = "--sun-misc-unsafe-memory-access=allow";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"off", "eager"})
    void dataThatChangesUnderAQueryCannotCrashTheJvm(String simd) throws Exception {
        // Low thresholds get the loops through C2 within the first few queries.
        Output output = fork(
                List.of(VECTOR, OPENS, UNSAFE, "-Dgatun.simd=" + simd, "-XX:CompileThresholdScaling=0.2"),
                "scribble",
                "truncate",
                "outlive");
        assertThat(output.out()).containsExactly("scribble survived", "truncate survived", "outlive survived");
    }

    @Test
    void withoutTheVectorModuleAnswersAreTheSameAndOneLineNamesTheFlag() throws Exception {
        Output output = fork(List.of(), "answers");
        assertThat(output.out()).isEqualTo(Scenarios.answers(folder));
        assertThat(output.err()).singleElement().asString().contains("--add-modules jdk.incubator.vector");
    }

    @Test
    void filesAndCursorsLoadNoArrowVectorOrMemoryClass() throws Exception {
        fork(List.of(VECTOR, "-Xlog:class+load:file=classes.log"), "answers");
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.contains(" org.apache.arrow.flatbuf."))
                .noneMatch(line -> line.matches(".* org\\.apache\\.arrow\\.(vector|memory|c)\\..*"));
    }

    @Test
    void registerAndToArrowNeedNoOpenedPackage() throws Exception {
        assertThat(fork(List.of(VECTOR, UNSAFE), "outlive").out()).containsExactly("outlive survived");
    }

    private record Output(List<String> out, List<String> err) {}

    private Output fork(List<String> flags, String... scenarios) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:-CreateCoredumpOnCrash",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(Scenarios.class.getName());
        command.addAll(List.of(scenarios));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor())
                    .as(Files.readString(out) + Files.readString(err))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("hs_err"));
        return new Output(Files.readAllLines(out), Files.readAllLines(err));
    }
}
