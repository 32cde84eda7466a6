package dev.gatun.dataset;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.file.FileErrors;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.RangeReader;
import dev.gatun.file.Split;
import dev.gatun.file.TextCodec;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One file in a {@link Pass}. It is opened when its first part is wanted, and closed with its last. One thread at a
 * time may take parts; they are then read and closed on any.
 */
final class OpenFile implements AutoCloseable {
    /** Each file has a range of positions to itself, so that several can be read at once and still be put in order. */
    private static final int POSITION_BITS = 32;

    private record Opened(RangeReader reader, FileColumns columns, FileScan scan) {}

    private final Pass pass;
    private final int index;
    private final DataFile file;

    /** The parts that are not closed, and one more until {@link #close}. */
    private final AtomicInteger holders = new AtomicInteger(1);

    private final AtomicBoolean closed = new AtomicBoolean();
    private @Nullable Opened opened;
    private long position;

    OpenFile(Pass pass, int index) {
        this.pass = pass;
        this.index = index;
        this.file = pass.dataset().files().get(index);
        this.position = (long) index << POSITION_BITS;
    }

    int index() {
        return index;
    }

    long size() {
        return file.file().size();
    }

    boolean isCompressedText() {
        return TextCodec.ofName(file.name()) != TextCodec.NONE;
    }

    /** Reads the footer, unless the file's path rules it out. */
    void open() {
        if (opened != null || pass.excludes(file)) {
            return;
        }
        try {
            // Of several files, an old one and a new one might be from two versions of the dataset.
            RangeReader reader = pass.dataset().files().size() == 1
                    ? Reading.openLatest(file.file())
                    : file.file().open();
            try {
                opened = start(reader);
            } finally {
                if (opened == null) {
                    reader.close();
                }
            }
        } catch (IOException | RuntimeException failure) {
            throw FileErrors.reading(file.name(), failure);
        }
    }

    /** The next part, which the caller must close. The last has no rows, and leads to the next file's position. */
    Part next() {
        open();
        try {
            Split split =
                    opened == null || pass.excludes(file) ? null : opened.scan().next();
            holders.incrementAndGet();
            return new Part(split, position++, split == null ? (index + 1L) << POSITION_BITS : position);
        } catch (IOException | RuntimeException failure) {
            throw FileErrors.reading(file.name(), failure);
        }
    }

    /** Says that no more parts are wanted. Closing again does nothing. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            release();
        }
    }

    private Opened start(RangeReader reader) throws IOException {
        Reading reading = pass.dataset().reading();
        FileTable table = reading.table(reader);
        if (!reader.file().equals(file.file())
                && !Columns.keys(table.schema().fields())
                        .containsAll(Columns.keys(pass.dataset().fileFields()))) {
            throw FileColumns.columnsChanged();
        }
        table.notices().forEach(notice -> pass.notice(file.name() + ": " + notice));
        FileColumns columns = new FileColumns(pass, file, table.schema());
        return new Opened(reader, columns, table.scan(reader, columns.request()));
    }

    private void release() {
        if (holders.decrementAndGet() == 0 && opened != null) {
            try (RangeReader _ = opened.reader()) {
                opened.scan().close();
            } catch (IOException | RuntimeException failure) {
                throw FileErrors.reading(file.name(), failure);
            }
        }
    }

    /** A split, with its place in the scan's order. */
    final class Part implements AutoCloseable {
        private final @Nullable Split split;
        private final long start;
        private final long end;

        private Part(@Nullable Split split, long start, long end) {
            this.split = split;
            this.start = start;
            this.end = end;
        }

        boolean isLast() {
            return split == null;
        }

        void load() {
            try {
                if (split != null) {
                    split.load();
                }
            } catch (IOException | RuntimeException failure) {
                throw FileErrors.reading(file.name(), failure);
            }
        }

        /** Rows, or at last the chunk's end. */
        Pull next(Scratch scratch) {
            try {
                Batch batch = split == null ? null : split.next(scratch);
                return batch == null
                        ? new Pull.ChunkEnd(start, end)
                        : new Pull.Rows(
                                requireNonNull(opened).columns().adapt(batch, requireNonNull(split), scratch), start);
            } catch (RuntimeException failure) {
                throw FileErrors.reading(file.name(), failure);
            }
        }

        @Override
        public void close() {
            try {
                if (split != null) {
                    split.close();
                }
            } finally {
                release();
            }
        }
    }
}
