package dev.gatun.export;

import dev.gatun.file.Closing;
import dev.gatun.file.InputFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;

/**
 * A file's next content, written beside it. It takes the file's place in one step, or else leaves no trace. What a
 * killed process leaves is hidden, and goes with the next write to that name. Any thread may close it.
 */
public final class Replacement implements AutoCloseable {
    private final Path target;
    private final Path temporary;
    private final SeekableByteChannel channel;
    private final AutoCloseable hold;
    private boolean ended;

    private Replacement(Path target, Path temporary, SeekableByteChannel channel, AutoCloseable hold) {
        this.target = target;
        this.temporary = temporary;
        this.channel = channel;
        this.hold = hold;
    }

    public static Replacement begin(Path file) throws IOException {
        if (!InputFile.isLocal(file)) {
            // The AWS provider cannot move an object from the top of its bucket.
            String name = ".gatun-" + UUID.randomUUID() + (Steps.hasFolders(file) ? ".tmp" : "/new.tmp");
            Path temporary = file.toAbsolutePath().resolveSibling(name);
            SeekableByteChannel channel = Steps.create(temporary);
            return new Replacement(file, temporary, channel, channel);
        }
        boolean exists = Files.exists(file);
        // These may be links to a file that the shell has opened, and that is not to be replaced.
        if (exists && (!Files.isRegularFile(file) || file.toString().matches("/dev/(std(out|err)|fd/\\d+)"))) {
            throw new IOException("it is not a regular file");
        }
        if (exists && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        Path target = exists ? file.toRealPath() : file;
        Claim claim = claimBeside(target);
        Replacement replacement = new Replacement(target, claim.path(), claim.channel(), claim);
        try {
            PosixFileAttributeView access = Files.getFileAttributeView(claim.path(), PosixFileAttributeView.class);
            if (access != null && exists) {
                access.setPermissions(Files.getPosixFilePermissions(target));
            }
            return replacement;
        } catch (IOException failure) {
            replacement.close();
            throw failure;
        }
    }

    public SeekableByteChannel channel() {
        return channel;
    }

    public synchronized void commit() throws IOException {
        if (ended) {
            throw new IOException("the write was abandoned");
        }
        if (hold instanceof Claim claim) {
            if (Files.exists(target)) {
                // Or a power cut could take both the old content and the new.
                claim.channel().force(false);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } else {
            channel.close();
            Files.move(temporary, target, StandardCopyOption.REPLACE_EXISTING);
        }
        ended = true;
        Closing.all(List.of(hold));
    }

    @Override
    public synchronized void close() {
        if (!ended) {
            ended = true;
            AutoCloseable removal = () -> Files.deleteIfExists(temporary);
            // A claimed name is ours only until the claim ends. Elsewhere the file may come to be only as it closes.
            Closing.all(hold instanceof Claim ? List.of(removal, hold) : List.of(hold, removal));
        }
    }

    /** An empty file that is no one else's, under the first name for this target that no living writer has. */
    private static Claim claimBeside(Path target) throws IOException {
        String prefix = ".gatun-"
                + Integer.toHexString(String.valueOf(target.getFileName()).hashCode()) + "-";
        for (int number = 0; ; number++) {
            Path name = target.resolveSibling(prefix + number + ".tmp");
            if (Files.exists(name, LinkOption.NOFOLLOW_LINKS) && !sweep(name)) {
                continue;
            }
            Claim claim = Claim.tryTake(name);
            if (claim != null) {
                claim.channel().truncate(0);
                return claim;
            }
        }
    }

    /** Removes what a killed writer left, and says whether it could. */
    private static boolean sweep(Path left) {
        try (Claim claim = Claim.tryTake(left)) {
            return claim != null && Files.deleteIfExists(left);
        } catch (IOException _) {
            return false;
        }
    }
}
