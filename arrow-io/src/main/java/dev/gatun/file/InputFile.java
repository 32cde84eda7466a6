package dev.gatun.file;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;

/** One version of a file, of any NIO provider. {@code toString} names it in messages. */
public record InputFile(Path path, FileIdentity identity) {
    /** The file as it is now. */
    public static InputFile of(Path path) throws IOException {
        return new InputFile(path, FileIdentity.of(path));
    }

    public long size() {
        return identity.size();
    }

    /** Whether reads are quick enough for a worker to wait for. */
    public boolean isLocal() {
        return isLocal(path);
    }

    public static boolean isLocal(Path path) {
        return path.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Fails if the path no longer names this version. */
    public RangeReader open() throws IOException {
        return new RangeReader(this);
    }

    /** A path as a user would write it. */
    public static String name(Path path) {
        if (isLocal(path)) {
            return path.toString();
        }
        // The path's own URI would have escapes.
        String root = path.getFileSystem().getPath("/").toUri().toString();
        return root.replaceFirst("/$", "") + path.toAbsolutePath();
    }

    @Override
    public String toString() {
        return name(path);
    }
}
