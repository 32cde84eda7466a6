package dev.gatun.dataset;

import dev.gatun.file.Closing;
import dev.gatun.file.Deadline;
import dev.gatun.file.FileErrors;
import dev.gatun.file.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** What came through a pipe, in a temporary file, because formats read a file more than once and in parallel. */
record SpooledPipe(InputFile copy) implements AutoCloseable {
    /** Waits for the pipe to end. */
    static SpooledPipe drain(Path pipe, Path tempDirectory) {
        try {
            Path copy = Files.createTempFile(tempDirectory, "gatun-", "-" + Locations.fileName(pipe));
            // A channel, unlike a stream, gives way to an interrupt.
            try (FileChannel in = FileChannel.open(pipe);
                    FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
                for (ByteBuffer bytes = ByteBuffer.allocate(64 << 10); in.read(bytes) >= 0; bytes.compact()) {
                    out.write(bytes.flip());
                    Deadline.check();
                }
                return new SpooledPipe(InputFile.of(copy));
            } catch (IOException | RuntimeException failure) {
                Files.delete(copy);
                throw failure;
            }
        } catch (IOException failure) {
            throw FileErrors.reading(pipe.toString(), failure);
        }
    }

    @Override
    public void close() {
        Closing.all(List.<AutoCloseable>of(() -> Files.deleteIfExists(copy.path())));
    }
}
