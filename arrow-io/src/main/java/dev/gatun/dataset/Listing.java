package dev.gatun.dataset;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Deadline;
import dev.gatun.file.FileErrors;
import dev.gatun.file.FileIdentity;
import dev.gatun.file.InputFile;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the files that a path stands for: itself, those under a folder, or those that match a pattern. */
public final class Listing {
    /** In a folder that COPY is writing. While it is not empty, the folder has part of one dataset or of two. */
    public static final String JOURNAL = ".gatun-write";

    private static final int ATTEMPTS = 3;

    /** @param file absent for a folder */
    private record Entry(Path path, String name, @Nullable InputFile file) {}

    private final Map<String, InputFile> found = new TreeMap<>(Listing::inNaturalOrder);
    private final Map<Path, FileIdentity> visited = new HashMap<>();
    private final Set<Object> ancestors = new HashSet<>();

    private Listing() {}

    /** At least one file, in the order of their paths. */
    static List<InputFile> of(Path location) {
        try {
            Path base = location;
            List<Glob> globs = new ArrayList<>();
            // A name that exists is taken as it is, whatever its characters.
            while (Glob.hasWildcard(base.toString())
                    && !(InputFile.isLocal(base) ? Files.exists(base) : Files.isRegularFile(base))) {
                globs.addFirst(new Glob(Locations.fileName(base)));
                base = Objects.requireNonNullElse(
                        Locations.parent(base), base.getFileSystem().getPath(""));
            }
            if (globs.isEmpty() && Files.isRegularFile(location)) {
                return List.of(InputFile.of(location));
            }
            String missing = !globs.isEmpty()
                    ? "no file matches"
                    : Files.isDirectory(base) && InputFile.isLocal(base) ? "the folder has no files" : "no such file";
            if (globs.isEmpty()) {
                globs.add(Glob.ANY_FOLDERS);
            }
            if (globs.getLast().isAnyFolders()) {
                globs.add(Glob.ANY_NAME);
            }
            List<InputFile> files = list(base, globs);
            if (files.isEmpty()) {
                throw new GatunException(ErrorCode.NOT_FOUND, missing);
            }
            return files;
        } catch (IOException | RuntimeException failure) {
            throw FileErrors.reading(InputFile.name(location), failure);
        }
    }

    private static List<InputFile> list(Path base, List<Glob> globs) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Listing listing = new Listing();
            // A partition's folder is part of what its parent's journal covers.
            for (Path folder = base.toAbsolutePath(); Locations.fileName(folder).contains("="); ) {
                folder = requireNonNull(Locations.parent(folder));
                listing.note(folder);
                checkJournal(folder.resolve(JOURNAL));
            }
            listing.walk(base, globs);
            // A whole commit may have come and gone during the walk. A folder that never rests is taken as seen.
            if (attempt == ATTEMPTS
                    || listing.visited.entrySet().stream()
                            .allMatch(folder -> folder.getValue().isOf(folder.getKey()))) {
                return List.copyOf(listing.found.values());
            }
        }
    }

    private void walk(Path folder, List<Glob> globs) throws IOException {
        List<Entry> entries = new ArrayList<>();
        Object key;
        try {
            key = note(folder);
            if (key != null && !ancestors.add(key)) {
                // A link has led back to a folder that is being walked.
                return;
            }
            entries.addAll(entries(folder, globs));
        } catch (NoSuchFileException | NotDirectoryException _) {
            return;
        }
        for (Entry entry : entries) {
            match(entry, globs);
        }
        ancestors.remove(key);
    }

    private void match(Entry entry, List<Glob> globs) throws IOException {
        Glob glob = globs.getFirst();
        List<Glob> rest = globs.subList(1, globs.size());
        if (glob.isAnyFolders()) {
            match(entry, rest);
        }
        if (!glob.matches(entry.name())) {
            return;
        }
        if (entry.file() == null && !rest.isEmpty()) {
            walk(entry.path(), glob.isAnyFolders() ? globs : rest);
        } else if (entry.file() != null && rest.isEmpty()) {
            found.put(entry.path().toString(), entry.file());
        }
    }

    private @Nullable Object note(Path folder) throws IOException {
        if (!InputFile.isLocal(folder)) {
            return null;
        }
        FileIdentity identity = FileIdentity.of(folder);
        visited.putIfAbsent(folder, identity);
        return identity.key();
    }

    private static List<Entry> entries(Path folder, List<Glob> globs) throws IOException {
        Deadline.check();
        List<Path> paths = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            for (Path child : children) {
                String name = Locations.fileName(child);
                if (name.equals(JOURNAL)) {
                    checkJournal(child);
                } else if (globs.stream().anyMatch(glob -> glob.matches(name))) {
                    paths.add(child);
                }
            }
        }
        return Concurrently.map(paths, InputFile.isLocal(folder) ? 1 : Concurrently.REMOTE, Listing::describe).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Nothing for a pipe, a device, a broken link, or a file that has just gone. */
    private static Optional<Entry> describe(Path path) {
        try {
            BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class);
            return kind.isOther()
                    ? Optional.empty()
                    : Optional.of(
                            new Entry(path, Locations.fileName(path), kind.isDirectory() ? null : InputFile.of(path)));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException failure) {
            throw FileErrors.reading(InputFile.name(path), failure);
        }
    }

    private static void checkJournal(Path journal) {
        if (describe(journal).map(Entry::file).filter(file -> file.size() > 0).isPresent()) {
            throw new GatunException(
                    ErrorCode.IO,
                    "the dataset is incomplete, because a COPY to "
                            + InputFile.name(
                                    requireNonNull(journal.toAbsolutePath().getParent()))
                            + " is ending or was killed. Run that COPY again");
        }
    }

    /** By characters, but runs of digits by their length first, so that data_2 comes before data_10. */
    private static int inNaturalOrder(String first, String second) {
        int at = 0;
        int shared = Math.min(first.length(), second.length());
        while (at < shared && first.charAt(at) == second.charAt(at)) {
            at++;
        }
        int left = digitsFrom(first, at);
        int right = digitsFrom(second, at);
        boolean inNumber = (left > 0 && right > 0) || (at > 0 && digitsFrom(first, at - 1) > 0);
        return inNumber && left != right ? left - right : first.compareTo(second);
    }

    private static int digitsFrom(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end - start;
    }
}
