package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A file's next content, written beside it. It takes the file's place in one step, or else leaves no trace. */
final class Replacement implements AutoCloseable, Holdings.Item {
    private final Path target;
    private final Path temporary;
    private final Holdings holdings;
    private @Nullable FileChannel channel;

    private Replacement(Path target, Holdings holdings) {
        this.target = target;
        this.temporary = target.resolveSibling(
                ".gatun-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        this.holdings = holdings;
    }

    static Replacement begin(Path file, Holdings holdings) {
        try {
            boolean exists = Files.exists(file);
            if (exists && !Files.isRegularFile(file)) {
                throw new IOException("it is not a regular file");
            }
            if (exists && !Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
            return holdings.add(new Replacement(exists ? file.toRealPath() : file, holdings));
        } catch (IOException cause) {
            throw failure(file, cause);
        }
    }

    /** Creates the temporary file. Called once. */
    synchronized FileChannel open() {
        // Under the lock, so that an engine that is closing either finds the file or prevents it.
        holdings.checkOpen();
        try {
            channel = FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            PosixFileAttributeView access = Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
            if (access != null && Files.exists(target)) {
                access.setPermissions(Files.getPosixFilePermissions(target));
            }
            return channel;
        } catch (IOException cause) {
            throw failure(target, cause);
        }
    }

    synchronized void commit() {
        holdings.checkOpen();
        try {
            try (FileChannel written = requireNonNull(channel)) {
                if (Files.exists(target)) {
                    // Or a power cut could take both the old content and the new.
                    written.force(false);
                }
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            channel = null;
        } catch (IOException cause) {
            throw failure(target, cause);
        }
    }

    @Override
    public void abandon() {
        close();
    }

    @Override
    public synchronized void close() {
        FileChannel unfinished = channel;
        channel = null;
        try (unfinished) {
            if (unfinished != null) {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException cause) {
            throw failure(target, cause);
        } finally {
            holdings.remove(this);
        }
    }

    private static GatunException failure(Path file, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such folder";
            case AccessDeniedException _ -> "permission denied";
            default -> cause.getMessage();
        };
        return new GatunException(ErrorCode.IO, "cannot write " + file + ": " + reason, cause);
    }
}
