package dev.gatun.export;

import dev.gatun.dataset.Dataset;
import dev.gatun.file.InputFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Names a COPY that rewrites its own input, from before it takes effect until it has removed the old files. If it is
 * killed in between, the same COPY run again finds the receipt, and does not apply itself to its own output.
 *
 * @param work stands for the statement and for the versions of the other files that it reads
 */
public record Receipt(String work) {
    static final String NAME = ".gatun-done";

    /** Nothing unless some of {@code inputs} lie in {@code folder}. */
    public static Optional<Receipt> of(Supplier<String> statement, List<Dataset> inputs, Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        List<InputFile> files = inputs.stream().flatMap(Dataset::inputFiles).toList();
        List<String> others = files.stream()
                .filter(file -> !file.path().toAbsolutePath().normalize().startsWith(root))
                .map(file -> file.path() + " " + file.identity())
                .toList();
        if (others.size() == files.size()) {
            return Optional.empty();
        }
        byte[] text = (statement.get() + others).getBytes(StandardCharsets.UTF_8);
        return Optional.of(new Receipt(UUID.nameUUIDFromBytes(text).toString()));
    }

    void write(Path folder, long rows) throws IOException {
        Files.writeString(folder.resolve(NAME), work + rows);
    }

    /** How many rows this work wrote, if the folder has its receipt. */
    OptionalLong rowsIn(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        String text = Files.isRegularFile(file) ? Files.readString(file) : "";
        return text.matches(work + "\\d{1,18}")
                ? OptionalLong.of(Long.parseLong(text.substring(work.length())))
                : OptionalLong.empty();
    }

    static void remove(Path folder) throws IOException {
        if (Files.isRegularFile(folder.resolve(NAME))) {
            Files.delete(folder.resolve(NAME));
        }
    }
}
