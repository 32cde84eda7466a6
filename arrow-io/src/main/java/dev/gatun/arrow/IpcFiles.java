package dev.gatun.arrow;

import dev.gatun.arrow.ipc.MappedFile;
import dev.gatun.arrow.ipc.PipeTable;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens files and pipes in Arrow's IPC formats as tables. Keeps the latest files mapped, because faulting their
 * pages in again costs more than a query. Thread-safe.
 */
public final class IpcFiles implements AutoCloseable {
    private static final int CACHED_FILES = 16;

    private final MemoryPool pool;
    private final LinkedHashMap<Path, MappedFile> files = new LinkedHashMap<>();
    private final Map<Path, PipeTable> pipes = new HashMap<>();
    private boolean closed;

    public IpcFiles(MemoryPool pool) {
        this.pool = pool;
    }

    /**
     * The table in the file or stream format at {@code path}. Each scan of a file reads it as it then is, and fails
     * if its columns have changed. A pipe can be scanned once; until then, opening it again gives the same table.
     */
    public TableSource open(Path path) {
        if (Files.isDirectory(path)) {
            throw new GatunException(ErrorCode.IO, path + ": a directory, not an Arrow file");
        }
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            return openPipe(path);
        }
        MappedFile file = acquire(path);
        try {
            return new FileTable(path, file.schema());
        } finally {
            file.release();
        }
    }

    /** Unmaps the files once their running scans end, and closes the pipes that no scan has taken. */
    @Override
    public synchronized void close() {
        closed = true;
        files.values().forEach(MappedFile::release);
        files.clear();
        pipes.values().forEach(PipeTable::close);
        pipes.clear();
    }

    /** The file as it is now, which the caller must release. Reads outside the lock. */
    private MappedFile acquire(Path path) {
        MappedFile cached = lookUp(path);
        if (cached != null) {
            if (cached.isCurrent()) {
                return cached;
            }
            forget(path);
            cached.release();
        }
        MappedFile opened = MappedFile.open(path);
        remember(path, opened);
        return opened;
    }

    private synchronized @Nullable MappedFile lookUp(Path path) {
        checkOpen();
        MappedFile file = files.get(path);
        if (file != null) {
            files.putLast(path, file);
            file.retain();
        }
        return file;
    }

    private synchronized void remember(Path path, MappedFile file) {
        if (!closed) {
            forget(path);
            file.retain();
            files.put(path, file);
            if (files.size() > CACHED_FILES) {
                forget(files.firstEntry().getKey());
            }
        }
    }

    private synchronized void forget(Path path) {
        MappedFile file = files.remove(path);
        if (file != null) {
            file.release();
        }
    }

    private PipeTable openPipe(Path path) {
        synchronized (this) {
            checkOpen();
            pipes.values().removeIf(pipe -> !pipe.isUnread());
            PipeTable waiting = pipes.get(path);
            if (waiting != null) {
                return waiting;
            }
        }
        PipeTable pipe = PipeTable.open(path, pool);
        synchronized (this) {
            if (closed || pipes.putIfAbsent(path, pipe) != null) {
                pipe.close();
            }
        }
        return pipe;
    }

    private void checkOpen() {
        if (closed) {
            throw new GatunException(ErrorCode.CLOSED, "the engine is closed");
        }
    }

    private final class FileTable implements TableSource {
        private final Path path;
        private final Schema schema;

        FileTable(Path path, Schema schema) {
            this.path = path;
            this.schema = schema;
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        public Source scan(List<Integer> columns) {
            return run -> read(file -> file.scan(run, columns, pool));
        }

        @Override
        public Optional<Statistics> statistics() {
            try {
                // The sample opens the file anew, since this version may have been unmapped by then.
                TableSample.Blocks blocks = (column, holder) -> read(file -> file.blocksToSample(column, holder));
                return Optional.of(read(file -> file.statistics(blocks, pool)));
            } catch (GatunException _) {
                // The scan reports the cause.
                return Optional.empty();
            }
        }

        private <T> T read(Function<MappedFile, T> reader) {
            MappedFile file = acquire(path);
            try {
                if (!file.schema().equals(schema)) {
                    throw new GatunException(
                            ErrorCode.IO, path + ": the file's columns have changed since it was opened");
                }
                return reader.apply(file);
            } finally {
                file.release();
            }
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }
}
