package dev.gatun.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs Jazzer on {@link ReadAnything} for each format, starting from files that Gatun and others wrote. */
class FuzzTest {
    private static final int RUNS = Integer.getInteger("gatun.fuzzRuns", 300);
    private static final long SEED = Long.getLong("gatun.seed", 1);
    private static final int MOST_BYTES = 8_192;
    private static final String SAMPLE = """
            SELECT n, nullif(n % 3, 1)::TINYINT AS few, n * 0.25 AS fraction, n / 7 AS ratio, n % 2 = 0 AS even,
                   'word ' || n % 4 AS word, 'a longer "text",' || chr(10) || n AS line, DATE '2020-02-20' + n::INTEGER AS day
            FROM range(20) AS r(n)""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "jsonl", "arrow"})
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void anyBytesGiveRowsOrAnError(String extension) throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        writeSample(corpus.resolve("sample." + extension));
        copyPublicFiles(extension, corpus);
        Path findings = Files.createDirectories(Path.of("target", "fuzz").toAbsolutePath());
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-Dgatun.simd=off",
                "-XX:+EnableDynamicAgentLoading",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + ReadAnything.class.getName(),
                "--target_args=" + extension,
                "--instrumentation_includes=dev.gatun.parquet.**:dev.gatun.csv.**:dev.gatun.json.**:dev.gatun.arrow.**:dev.gatun.text.**",
                "--reproducer_path=" + findings,
                "-artifact_prefix=" + findings.resolve(extension + "-"),
                "-seed=" + SEED,
                "-runs=" + RUNS,
                "-max_len=" + MOST_BYTES,
                "-timeout=60",
                corpus.toString()));
        // Linux starts a child's peak memory at its parent's, and libFuzzer would hold this JVM's against its limit.
        command.addAll(0, List.of("sh", "-c", "\"$@\"; exit $?", "sh"));
        Path log = folder.resolve("log");
        Process jazzer = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = jazzer.waitFor();
            List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> !line.startsWith("INFO") && !line.startsWith("#"))
                    .toList();
            assertThat(status).as(String.join("\n", lines)).isZero();
            assertThat(lines).anyMatch(line -> line.startsWith("Done " + RUNS + " runs"));
        } finally {
            jazzer.descendants().forEach(ProcessHandle::destroyForcibly);
            jazzer.destroyForcibly();
        }
    }

    private static void writeSample(Path file) {
        // Changes to compressed bytes seldom get past the codec.
        String options = file.toString().endsWith(".parquet") ? " (COMPRESSION uncompressed)" : "";
        try (Gatun db = Gatun.open()) {
            db.sql("COPY (" + SAMPLE + ") TO '" + file + "'" + options);
            assertThat(db.read(file).execute()).as("rows of the sample").isEqualTo(20);
        }
    }

    private static void copyPublicFiles(String extension, Path corpus) throws IOException {
        Path data = Path.of(System.getProperty("gatun.shared"), "data");
        if (!Files.isDirectory(data)) {
            return;
        }
        String suffix = extension.equals("arrow") ? ".arrow_file" : "." + extension;
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(suffix)).toList()) {
                if (Files.size(file) <= MOST_BYTES) {
                    Files.copy(
                            file,
                            corpus.resolve(data.relativize(file).toString().replaceAll("\\W", "_")));
                }
            }
        }
    }
}
