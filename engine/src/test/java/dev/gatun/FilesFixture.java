package dev.gatun;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A folder for each test, which SQL names as {@code @}. */
abstract class FilesFixture extends EngineFixture {
    @TempDir
    Path folder;

    final List<String> sql(String text) {
        return rows(db.sql(expand(text)));
    }

    final String expand(String text) {
        return text.replace("@", folder.toString());
    }

    /** Writes one file, and the folders that lead to it. */
    final Path write(String name, String query) {
        Path file = parentMade(name);
        db.sql(query).write(file);
        return file;
    }

    final Path writeText(String name, String content) throws IOException {
        return Files.writeString(parentMade(name), content);
    }

    final List<String> columns(String query) {
        return db.sql(expand(query)).schema().fields().stream()
                .map(Object::toString)
                .toList();
    }

    /** The files under a folder, by their paths within it. */
    static List<String> tree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> root.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    private Path parentMade(String name) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return folder.resolve(name);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
