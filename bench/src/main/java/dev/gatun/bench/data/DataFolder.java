package dev.gatun.bench.data;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Keeps generated files between runs. A file's name must change when its generator does. */
public record DataFolder(Path folder) {
    /** Writes a file's content, and may close the channel. */
    @FunctionalInterface
    public interface Generator {
        void write(FileChannel file) throws IOException;
    }

    /** The file of this name, generated now unless it is there. An interrupted run leaves no part of it under the name. */
    public Path file(String name, Generator generator) throws IOException {
        Path file = folder.resolve(name);
        if (!Files.exists(file)) {
            System.err.println("Generating " + file);
            Path partial = Files.createTempFile(Files.createDirectories(folder), name, ".partial");
            partial.toFile().deleteOnExit();
            try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                generator.write(channel);
            }
            // Otherwise the system writes it back during the first timings.
            try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }
}
