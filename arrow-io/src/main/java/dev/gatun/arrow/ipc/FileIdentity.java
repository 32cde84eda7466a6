package dev.gatun.arrow.ipc;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What tells one version of a file from another. */
record FileIdentity(@Nullable Object key, long size, FileTime modified, FileTime changed) {
    private static final Duration FINE_CLOCK_TICK = Duration.ofMillis(20);
    private static final Duration COARSE_CLOCK_TICK = Duration.ofSeconds(2);

    static FileIdentity of(Path path) throws IOException {
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        Map<String, Object> read =
                Files.readAttributes(path, unix ? "unix:fileKey,size,lastModifiedTime,ctime" : "basic:*");
        FileTime modified = (FileTime) requireNonNull(read.get("lastModifiedTime"));
        return new FileIdentity(read.get("fileKey"), (Long) requireNonNull(read.get("size")), modified, (FileTime)
                read.getOrDefault("ctime", modified));
    }

    /** Whether a change from now on will show: two within one tick of the file system's clock get the same time. */
    boolean isSettled() {
        Instant last = changed.toInstant();
        return last.plus(changed.to(TimeUnit.NANOSECONDS) % 1_000_000_000 == 0 ? COARSE_CLOCK_TICK : FINE_CLOCK_TICK)
                .isBefore(Instant.now());
    }
}
