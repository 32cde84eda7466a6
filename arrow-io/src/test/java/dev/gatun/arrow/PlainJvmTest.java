package dev.gatun.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.error.ErrorCode;
import dev.gatun.pipeline.Results;
import dev.gatun.scan.TableSource;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A JVM as users run it: no opened modules, and no access checks to stop a stray read. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it lets no one truncate a mapped file")
class PlainJvmTest {
    @Test
    void vectorsWorkAndATruncatedMappingIsAnError(@TempDir Path folder) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    static final class Child extends ArrowTestBase {
        void main() throws Exception {
            folder = Path.of("");
            batchRows = 4096;
            VectorSchemaRoot root = own(AllTypes.random(10_000, 5, allocator));
            ArrowTable table = own(ArrowTable.share(root, null, pool));
            assertThat(objects(reader(table)).equals(objects(root))).isTrue();
            for (Compression compression : Compression.values()) {
                Path file = file(written(table, true, compression));
                TableSource mapped = files.open(file);
                Results<ArrowBlock> results = start(mapped, flatColumns(mapped));
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.truncate(0);
                }
                assertFails(ErrorCode.IO, "truncated", () -> rows(results, 0));
            }
            everythingIsFreed();
        }
    }
}
