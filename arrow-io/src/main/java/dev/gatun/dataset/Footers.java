package dev.gatun.dataset;

import static java.util.Objects.requireNonNull;

import dev.gatun.file.FileIdentity;
import dev.gatun.file.FileTable;
import dev.gatun.file.InputFile;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** The tables of the files most recently opened, up to a share of the heap. Thread-safe. */
final class Footers {
    /** @param settings equal for readers that would open a file alike */
    private record Key(Object settings, Path path) {}

    private record Entry(FileIdentity identity, SoftReference<FileTable> table, long bytes) {}

    private final long capacity = Runtime.getRuntime().maxMemory() / 8;
    private final LinkedHashMap<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    synchronized @Nullable FileTable get(Object settings, InputFile file) {
        Entry entry = entries.get(new Key(settings, file.path()));
        return entry != null && entry.identity().equals(file.identity())
                ? entry.table().get()
                : null;
    }

    /** The file's identity must have been {@linkplain FileIdentity#isSettled settled} before the table was read. */
    synchronized void put(Object settings, InputFile file, FileTable table) {
        Entry entry = new Entry(file.identity(), new SoftReference<>(table), table.heapBytes());
        Entry old = entries.put(new Key(settings, file.path()), entry);
        bytes += entry.bytes() - (old == null ? 0 : old.bytes());
        while (bytes > capacity) {
            bytes -= requireNonNull(entries.pollFirstEntry()).getValue().bytes();
        }
    }
}
