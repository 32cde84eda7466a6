package dev.gatun.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A local file that one writer has to itself. The lock ends with its process, so a file that can be claimed and is not
 * new was left by a writer that was killed.
 */
final class Claim implements AutoCloseable {
    /** Closing any channel to a file drops this process's lock on it, so our own threads must not even try. */
    private static final Set<Path> TAKEN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    private Claim(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** Creates the file if need be. Null if a living writer has it. */
    static @Nullable Claim tryTake(Path file) throws IOException {
        Path path =
                requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
        if (!TAKEN.add(path)) {
            return null;
        }
        FileChannel locked = null;
        try {
            locked = lock(path);
            return locked == null ? null : new Claim(path, locked);
        } finally {
            if (locked == null) {
                TAKEN.remove(path);
            }
        }
    }

    Path path() {
        return path;
    }

    FileChannel channel() {
        return channel;
    }

    /** Leaves the file. To remove or rename it, do so before this. */
    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            TAKEN.remove(path);
        }
    }

    private static @Nullable FileChannel lock(Path path) throws IOException {
        try {
            Files.createFile(path);
        } catch (FileAlreadyExistsException _) {
            // Its lock tells whether it is in use.
        }
        FileChannel channel = null;
        boolean ours = false;
        try {
            Object before = key(path);
            channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
            // Its last holder may have renamed or removed it between the opening and the lock.
            ours = tryLock(channel) && Objects.equals(before, key(path));
            return ours ? channel : null;
        } catch (NoSuchFileException _) {
            return null;
        } finally {
            if (channel != null && !ours) {
                channel.close();
            }
        }
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException _) {
            // Some network mounts have no locks, and are still to be written to.
            return true;
        }
    }

    private static @Nullable Object key(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                .fileKey();
    }
}
