package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.column.Batch;
import dev.gatun.file.FileScan;
import dev.gatun.file.FileTable;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ReadFormat;
import dev.gatun.file.ScanContext;
import dev.gatun.file.ScanRequest;
import dev.gatun.file.Split;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Arrow's IPC file and stream formats, for files that are read among others or are not local. */
public final class IpcInput implements ReadFormat {
    private static final int BATCHES_PER_SPLIT = 16;

    /** Smaller files are read in less time than it takes to map and unmap them. */
    private static final long MAPPED_BYTES = 1 << 20;

    private static final int MESSAGES_READ_FOR_SAMPLE = 4;

    @Override
    public FileTable open(RangeReader file, MemoryPool pool) throws IOException {
        FileIndex index = FileIndex.read(file.channel(), file.size());
        return new Table(index, ArrowField.toSchema(index.schema().fields()));
    }

    private record Table(FileIndex index, Schema schema) implements FileTable {
        @Override
        public long rows() {
            return index.entries().stream()
                    .map(FileIndex.Entry::header)
                    .filter(header -> header.role() == BatchHeader.Role.RECORDS)
                    .mapToLong(BatchHeader::rows)
                    .sum();
        }

        @Override
        public long heapBytes() {
            return 256L * (schema.size() + 1) * (index.entries().size() + 1);
        }

        @Override
        public FileScan scan(RangeReader file, ScanRequest request) throws IOException {
            Buffer mapping = file.size() >= MAPPED_BYTES ? file.map().orElse(null) : null;
            return new Messages(index, file, mapping, request);
        }
    }

    private static final class Messages implements FileScan {
        private final Iterator<FileIndex.Entry> entries;
        private final RangeReader file;
        private final @Nullable Buffer mapping;
        private final ScanContext context;
        private final BlockAssembler assembler;
        private @Nullable RecordBlock block;
        private long offset;
        private long firstRow;
        private int blocks;

        Messages(FileIndex index, RangeReader file, @Nullable Buffer mapping, ScanRequest request) {
            this.entries = index.entries().iterator();
            this.file = file;
            this.mapping = mapping;
            this.context = request.context();
            this.assembler =
                    new BlockAssembler(file.file().toString(), index.schema(), request.columns(), context.memory());
        }

        @Override
        public @Nullable Split next() throws IOException {
            while (block == null || offset == block.rows()) {
                releaseBlock();
                if (!entries.hasNext()
                        || (context.isSample() && mapping == null && blocks == MESSAGES_READ_FOR_SAMPLE)) {
                    return null;
                }
                block = read(entries.next());
                blocks += block == null ? 0 : 1;
            }
            int batchRows = block.batchRows(context.batchRows());
            long start = offset;
            offset = Math.min(block.rows(), start + (long) BATCHES_PER_SPLIT * batchRows);
            block.retain();
            return new Rows(block, firstRow, start, offset, batchRows);
        }

        @Override
        public void close() {
            releaseBlock();
            assembler.close();
            if (mapping != null) {
                mapping.release();
            }
        }

        private @Nullable RecordBlock read(FileIndex.Entry entry) throws IOException {
            long length = entry.header().bodyLength();
            try (Scratch holder = new Scratch(context.memory())) {
                return assembler.accept(
                        entry.header(),
                        mapping != null
                                ? mapping.slice(entry.bodyOffset(), length)
                                : holder.hold(file.read(entry.bodyOffset(), length, context.memory())));
            }
        }

        private void releaseBlock() {
            if (block != null) {
                firstRow += block.rows();
                block.release();
            }
            block = null;
            offset = 0;
        }
    }

    private static final class Rows implements Split {
        private final RecordBlock block;
        private final long blockStart;
        private final long end;
        private final int batchRows;
        private long offset;
        private int count;

        Rows(RecordBlock block, long blockStart, long start, long end, int batchRows) {
            this.block = block;
            this.blockStart = blockStart;
            this.offset = start;
            this.end = end;
            this.batchRows = batchRows;
        }

        @Override
        public @Nullable Batch next(Scratch scratch) {
            offset += count;
            count = (int) Math.min(batchRows, end - offset);
            return count == 0 ? null : block.read(offset, count, scratch);
        }

        @Override
        public long firstRow() {
            return blockStart + offset;
        }

        @Override
        public void close() {
            block.release();
        }
    }
}
