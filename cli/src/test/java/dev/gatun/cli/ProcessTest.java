package dev.gatun.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own shows: pipes, signals and the locale. */
class ProcessTest {
    private static final String ENDLESS = "generate_series(1, 1000000000000000) AS t(n)";

    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    @Test
    void outputIsUtf8AndAClosedPipeEndsQuietly() throws Exception {
        start("SELECT '東' || n AS é FROM " + ENDLESS);
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
            assertThat(out.lines().limit(2)).containsExactly("é", "東1");
        }
        assertThat(process.waitFor()).isEqualTo(SqlCommand.CLOSED_PIPE);
        assertQuiet();
    }

    @Test
    void aSignalDuringCopyLeavesOnlyTheOldFile() throws Exception {
        Path file = Files.writeString(folder.resolve("x.arrow"), "old");
        start("COPY (SELECT n FROM " + ENDLESS + " WHERE n % 1000000 = 0) TO 'x.arrow'");
        while (folder.toFile().list().length < 2 && process.isAlive()) {
            Thread.sleep(5);
        }
        // SIGTERM, which the JVM handles as it does Ctrl-C. The handle, unlike the process, keeps stderr open.
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(143);
        assertThat(folder.toFile().list()).containsExactly("x.arrow");
        assertThat(file).hasContent("old");
        assertQuiet();
    }

    private void assertQuiet() {
        assertThat(process.errorReader().lines()).allMatch(line -> line.contains("Using incubator modules"));
    }

    private void start(String script) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "sql",
                "--format=csv");
        builder.environment().clear();
        builder.environment().put("LC_ALL", "C");
        process = builder.directory(folder.toFile()).start();
        try (var in = process.getOutputStream()) {
            in.write(script.getBytes(StandardCharsets.UTF_8));
        }
    }
}
