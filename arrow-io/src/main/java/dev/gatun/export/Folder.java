package dev.gatun.export;

import static dev.gatun.export.Steps.children;
import static dev.gatun.export.Steps.makeFolders;
import static dev.gatun.export.Steps.move;
import static dev.gatun.export.Steps.removeIfEmpty;
import static dev.gatun.export.Steps.step;

import dev.gatun.dataset.Listing;
import dev.gatun.dataset.Locations;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.InputFile;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One COPY to a folder, which happens wholly or not at all. Any thread may close it.
 *
 * <p>New files are staged under hidden names. The commit lists its changes in the {@link Journal}, moves the old files
 * aside and the new ones in, and takes effect when it ends the journal. Until then readers refuse the folder, and the
 * next writer undoes the moves first, so that it finds what this one found.
 */
public final class Folder implements AutoCloseable {
    /** What becomes of the files that the folder has. */
    public enum Mode {
        REFUSE,
        OVERWRITE,
        /** Only those with the names of new files go. */
        OVERWRITE_OR_IGNORE,
        APPEND
    }

    private static final String STAGING = ".gatun-staged";

    private final Path root;
    private final Path staging;
    private final Mode mode;
    private final boolean isNew;
    private final Journal journal;
    private final Set<String> existing = new TreeSet<>();
    private final List<String> added = new ArrayList<>();
    private Journal.@Nullable Changes unfinished;
    private boolean ended;

    private Folder(Path root, Mode mode, boolean isNew) throws IOException {
        this.root = root;
        this.staging = root.resolve(STAGING + "/");
        this.mode = mode;
        this.isNew = isNew;
        this.journal = new Journal(root);
    }

    public static Folder begin(Path root, Mode mode) throws IOException {
        boolean local = InputFile.isLocal(root);
        if (local && Files.exists(root) && !Files.isDirectory(root)) {
            throw new IOException("it is a file, not a folder");
        }
        boolean isNew = local && !Files.exists(root);
        makeFolders(root);
        Folder folder = new Folder(root, mode, isNew);
        try {
            folder.recover();
            return folder;
        } catch (IOException | RuntimeException failure) {
            folder.close();
            throw failure;
        }
    }

    /** A new data file in {@code subfolder}, which is empty or ends in a slash. The caller must close it. */
    public synchronized SeekableByteChannel addData(String subfolder, String extension) throws IOException {
        for (int number = 0; ; number++) {
            String name = subfolder + "data_" + number + "." + extension;
            if (mode != Mode.APPEND || !existing.contains(name)) {
                return add(name);
            }
        }
    }

    /** A new file that takes the place of any with that name. The caller must close it. */
    synchronized SeekableByteChannel add(String name) throws IOException {
        checkOpen();
        if (added.isEmpty()) {
            makeFolders(staging);
        }
        added.add(name);
        SeekableByteChannel channel = Steps.create(staged(added.size() - 1));
        step();
        return channel;
    }

    /** Whether the folder has the file, with this very content, and is to keep it. */
    synchronized boolean keeps(String name, byte[] content) throws IOException {
        return mode != Mode.OVERWRITE
                && existing.contains(name)
                && Arrays.equals(Files.readAllBytes(root.resolve(name)), content);
    }

    /** The rows that this very work wrote, if it was killed after it took effect. It is then over. */
    public synchronized OptionalLong finishKilled(Receipt receipt) throws IOException {
        OptionalLong rows = receipt.rowsIn(root);
        if (rows.isPresent()) {
            end();
        }
        return rows;
    }

    public synchronized void commit(@Nullable Receipt receipt, long rows) throws IOException {
        checkOpen();
        Set<String> replaced = new HashSet<>(added);
        List<String> removed = existing.stream()
                .filter(name -> mode == Mode.OVERWRITE || replaced.contains(name))
                .toList();
        makeFolders(staging);
        unfinished = new Journal.Changes(removed, added);
        journal.write(unfinished);
        step();
        Receipt.remove(root);
        if (receipt != null) {
            receipt.write(root, rows);
            step();
        }
        for (int index = 0; index < removed.size(); index++) {
            move(root.resolve(removed.get(index)), setAside(index));
        }
        for (int index = 0; index < added.size(); index++) {
            move(staged(index), root.resolve(added.get(index)));
        }
        removeEmptyFolders(removed);
        // Where nothing is to be removed, the commit is the very last step: a COPY that was killed has not happened.
        if (!removed.isEmpty()) {
            journal.clear();
            unfinished = null;
            step();
        }
        clearStaging();
        end();
    }

    private void end() throws IOException {
        Receipt.remove(root);
        journal.delete();
        ended = true;
        journal.close();
    }

    /** Undoes all, unless it was committed. */
    @Override
    public synchronized void close() throws IOException {
        if (ended) {
            return;
        }
        ended = true;
        boolean interrupted = Thread.interrupted();
        try (journal) {
            undo();
            journal.delete();
            if (isNew) {
                removeIfEmpty(root);
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void recover() throws IOException {
        try {
            unfinished = journal.read().orElse(null);
        } catch (IOException unreadable) {
            // It stays, with the files that it may list.
            ended = true;
            journal.close();
            throw unreadable;
        }
        undo();
        list(root, "");
        if (mode == Mode.REFUSE && !existing.isEmpty()) {
            throw new GatunException(
                    ErrorCode.ALREADY_EXISTS,
                    "the folder " + InputFile.name(root) + " is not empty. Add the option OVERWRITE or APPEND");
        }
    }

    /** Right whichever moves were made, and however often it is itself cut short. */
    private void undo() throws IOException {
        if (unfinished != null) {
            Receipt.remove(root);
            Set<String> removed = new HashSet<>(unfinished.removed());
            for (String name : unfinished.added()) {
                if (!removed.contains(name) && Files.isRegularFile(root.resolve(name))) {
                    Files.delete(root.resolve(name));
                    step();
                }
            }
            removeEmptyFolders(unfinished.added());
            for (int index = 0; index < unfinished.removed().size(); index++) {
                if (Files.exists(setAside(index), LinkOption.NOFOLLOW_LINKS)) {
                    move(setAside(index), root.resolve(unfinished.removed().get(index)));
                }
            }
        }
        journal.clear();
        unfinished = null;
        step();
        clearStaging();
    }

    private void list(Path folder, String prefix) throws IOException {
        for (Path child : children(folder)) {
            String name = prefix + Locations.fileName(child);
            if (name.equals(STAGING) || name.equals(Listing.JOURNAL) || name.equals(Receipt.NAME)) {
                continue;
            }
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                list(child, name + "/");
            } else {
                existing.add(name);
            }
        }
    }

    private void clearStaging() throws IOException {
        for (Path file : Files.isSymbolicLink(staging) ? List.<Path>of() : children(staging)) {
            Files.delete(file);
            step();
        }
        Files.deleteIfExists(staging);
        step();
    }

    private void removeEmptyFolders(List<String> files) throws IOException {
        for (String name : files) {
            for (int end = name.lastIndexOf('/'); end > 0; end = name.lastIndexOf('/', end - 1)) {
                removeIfEmpty(root.resolve(name.substring(0, end + 1)));
            }
        }
    }

    private Path staged(int index) {
        return staging.resolve("new-" + index + ".tmp");
    }

    private Path setAside(int index) {
        return staging.resolve("old-" + index + ".tmp");
    }

    private void checkOpen() throws IOException {
        if (ended) {
            throw new IOException("the write was abandoned");
        }
    }
}
