package dev.gatun.export;

import dev.gatun.dataset.Listing;
import dev.gatun.file.InputFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The file that says what a commit is doing to a folder, so that the next writer can undo it and readers know to
 * refuse. A local one is also the writer's lock.
 */
final class Journal implements AutoCloseable {
    /** Paths within the folder. Entry n of each list has a place of its own among the staged files. */
    record Changes(List<String> removed, List<String> added) {}

    private final Path file;
    private final @Nullable Claim claim;

    Journal(Path folder) throws IOException {
        this.file = folder.resolve(Listing.JOURNAL);
        this.claim = InputFile.isLocal(folder) ? Claim.tryTake(file) : null;
        if (claim == null && InputFile.isLocal(folder)) {
            throw new IOException("another COPY is writing to the folder");
        }
    }

    /** Nothing if none were written whole, and so none were begun. */
    Optional<Changes> read() throws IOException {
        byte[] bytes;
        if (claim != null) {
            bytes = Channels.newInputStream(claim.channel().position(0)).readAllBytes();
        } else {
            bytes = Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            return Optional.of(new Changes(readPaths(in), readPaths(in)));
        } catch (EOFException _) {
            return Optional.empty();
        }
    }

    void write(Changes changes) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (List<String> paths : List.of(changes.removed(), changes.added())) {
            out.writeInt(paths.size());
            for (String path : paths) {
                out.writeUTF(path);
            }
        }
        if (claim == null) {
            Files.write(file, bytes.toByteArray());
        } else {
            bytes.writeTo(Channels.newOutputStream(claim.channel().position(0)));
            claim.channel().force(false);
        }
    }

    /** Ends what it said, and keeps the lock. */
    void clear() throws IOException {
        // An interrupt closes the channel, and with it the lock.
        if (claim != null && claim.channel().isOpen()) {
            claim.channel().truncate(0);
        } else {
            delete();
        }
    }

    void delete() throws IOException {
        Files.deleteIfExists(file);
    }

    @Override
    public void close() throws IOException {
        if (claim != null) {
            claim.close();
        }
    }

    private List<String> readPaths(DataInputStream in) throws IOException {
        List<String> paths = new ArrayList<>();
        for (int count = in.readInt(); paths.size() < count; ) {
            String path = in.readUTF();
            if (path.matches("(?s)|/.*|(.*/)?\\.\\.(/.*)?")) {
                throw new IOException(InputFile.name(file) + " is corrupt: it names a file outside the folder");
            }
            paths.add(path);
        }
        return paths;
    }
}
