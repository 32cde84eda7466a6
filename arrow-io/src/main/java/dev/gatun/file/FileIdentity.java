package dev.gatun.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What tells one version of a file from another. */
public record FileIdentity(@Nullable Object key, long size, FileTime modified, FileTime changed) {
    private static final Duration FINE_CLOCK_TICK = Duration.ofMillis(20);
    private static final Duration COARSE_CLOCK_TICK = Duration.ofSeconds(2);

    public static FileIdentity of(Path path) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            BasicFileAttributes basic = Files.readAttributes(path, BasicFileAttributes.class);
            return new FileIdentity(basic.fileKey(), basic.size(), basic.lastModifiedTime(), basic.lastModifiedTime());
        }
        // Unlike the time of modification, the time of change cannot be set back.
        Map<String, Object> read = Files.readAttributes(path, "unix:fileKey,size,lastModifiedTime,ctime");
        return new FileIdentity(
                read.get("fileKey"),
                (Long) requireNonNull(read.get("size")),
                (FileTime) requireNonNull(read.get("lastModifiedTime")),
                (FileTime) requireNonNull(read.get("ctime")));
    }

    /** Whether {@code path} now names this version. */
    public boolean isOf(Path path) {
        try {
            return equals(of(path));
        } catch (IOException _) {
            // Opening it again reports the cause.
            return false;
        }
    }

    /** Whether it was changed in place. Whoever has it open still sees all of a file that was replaced or deleted. */
    public boolean wasOverwritten(Path path) throws IOException {
        try {
            FileIdentity now = of(path);
            return Objects.equals(now.key, key) && !now.equals(this);
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    /** Whether a change from now on will show: two within one tick of the file system's clock get the same time. */
    public boolean isSettled() {
        if (key instanceof String) {
            // An object store's ETag, which changes with the content.
            return true;
        }
        Instant last = changed.toInstant();
        return last.plus(changed.to(TimeUnit.NANOSECONDS) % 1_000_000_000 == 0 ? COARSE_CLOCK_TICK : FINE_CLOCK_TICK)
                .isBefore(Instant.now());
    }
}
