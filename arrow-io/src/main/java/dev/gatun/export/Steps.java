package dev.gatun.export;

import static java.util.Objects.requireNonNull;

import dev.gatun.file.InputFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The changes on disk that a write is made of, on any file system. A kill may come between any two. */
final class Steps {
    /** Runs after each change on disk, where a test takes what a kill would leave. */
    static final ScopedValue<Runnable> AFTER_STEP = ScopedValue.newInstance();

    private Steps() {}

    static SeekableByteChannel create(Path file) throws IOException {
        return Files.newByteChannel(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    static void removeIfEmpty(Path folder) throws IOException {
        if (!hasFolders(folder) || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try {
            Files.delete(folder);
            step();
        } catch (DirectoryNotEmptyException _) {
            // It stays.
        }
    }

    static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(children::add);
        } catch (NoSuchFileException | NotDirectoryException _) {
            // It has none.
        }
        return children;
    }

    static void move(Path from, Path to) throws IOException {
        makeFolders(requireNonNull(to.toAbsolutePath().getParent()));
        Files.move(
                from, to, InputFile.isLocal(to) ? StandardCopyOption.ATOMIC_MOVE : StandardCopyOption.REPLACE_EXISTING);
        step();
    }

    static void makeFolders(Path folder) throws IOException {
        if (hasFolders(folder) && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
            step();
        }
    }

    /** In an object store a folder is only a prefix of names, and to delete one is to delete all that have it. */
    static boolean hasFolders(Path path) {
        return Set.of("file", "jar").contains(path.getFileSystem().provider().getScheme());
    }

    static void step() {
        if (AFTER_STEP.isBound()) {
            AFTER_STEP.get().run();
        }
    }
}
