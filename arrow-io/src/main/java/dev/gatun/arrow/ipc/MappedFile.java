package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.error.GatunException;
import dev.gatun.file.FileIdentity;
import dev.gatun.file.RangeReader;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of an IPC file: its mapping and its parsed metadata. Holds no file descriptor. */
public final class MappedFile implements Retained {
    /** In rows. */
    private static final long UNPACKED_FOR_SAMPLE = 1 << 19;

    private final Path path;
    private final FileIdentity identity;
    private final boolean settled;
    private final FileIndex index;
    private final Buffer mapping;
    private @Nullable Statistics statistics;

    private MappedFile(Path path, FileIdentity identity, boolean settled, FileIndex index, Buffer mapping) {
        this.path = path;
        this.identity = identity;
        this.settled = settled;
        this.index = index;
        this.mapping = mapping;
    }

    /** The caller must release it. */
    public static MappedFile open(Path path) {
        try {
            MappedFile file = tryOpen(path);
            // A file that is renamed into place now and then is whole each time.
            for (int retries = 3; file == null && retries > 0; retries--) {
                file = tryOpen(path);
            }
            if (file == null) {
                throw RangeReader.changed();
            }
            return file;
        } catch (IOException | GatunException failure) {
            throw MessageReader.locate(path.toString(), failure);
        }
    }

    public Schema schema() {
        return ArrowField.toSchema(index.schema().fields());
    }

    /** Whether the path is known still to name this version. */
    public boolean isCurrent() {
        return settled && identity.isOf(path);
    }

    /** Starts a scan, which keeps the mapping alive. */
    public Source.Scan scan(Run run, List<Integer> columns, MemoryPool pool) {
        List<RecordBlock> blocks = blocks(columns, pool);
        retain();
        return FileScan.of(run, blocks, isCompressed(), this::endScan);
    }

    /** The statistics of this version, made from {@code blocks} if it has none yet. */
    public synchronized Statistics statistics(TableSample.Blocks blocks, MemoryPool pool) {
        if (statistics == null) {
            statistics = new TableSample(schema(), rows(), blocks, pool);
        }
        return statistics;
    }

    /** As {@link TableSample.Blocks#open}. Of compressed blocks only a few, since each must be unpacked whole. */
    public List<RecordBlock> blocksToSample(int column, Scratch holder) {
        List<RecordBlock> blocks = blocks(List.of(column), holder.pool());
        blocks.forEach(holder::hold);
        if (!isCompressed() || rows() <= UNPACKED_FOR_SAMPLE) {
            return blocks;
        }
        long count = Math.max(1, UNPACKED_FOR_SAMPLE * blocks.size() / rows());
        return LongStream.range(0, count)
                .mapToObj(pick -> blocks.get((int) (pick * (blocks.size() - 1) / Math.max(1, count - 1))))
                .toList();
    }

    @Override
    public void retain() {
        mapping.retain();
    }

    @Override
    public void release() {
        mapping.release();
    }

    private long rows() {
        return records().mapToLong(BatchHeader::rows).sum();
    }

    private boolean isCompressed() {
        return records().anyMatch(header -> header.compression() != Compression.NONE);
    }

    private Stream<BatchHeader> records() {
        return index.entries().stream()
                .map(FileIndex.Entry::header)
                .filter(header -> header.role() == BatchHeader.Role.RECORDS);
    }

    /** The caller must release them. */
    private List<RecordBlock> blocks(List<Integer> columns, MemoryPool pool) {
        List<RecordBlock> blocks = new ArrayList<>();
        try (BlockAssembler assembler = new BlockAssembler(path.toString(), index.schema(), columns, pool)) {
            for (FileIndex.Entry entry : index.entries()) {
                BatchHeader header = entry.header();
                RecordBlock block = assembler.accept(header, mapping.slice(entry.bodyOffset(), header.bodyLength()));
                if (block != null) {
                    blocks.add(block);
                }
            }
            return blocks;
        } catch (RuntimeException | Error failure) {
            blocks.forEach(RecordBlock::release);
            throw failure;
        }
    }

    /** Null if the file changed meanwhile. */
    private static @Nullable MappedFile tryOpen(Path path) throws IOException {
        FileIdentity identity = FileIdentity.of(path);
        boolean settled = identity.isSettled();
        try (FileChannel channel = FileChannel.open(path)) {
            if (!identity.equals(FileIdentity.of(path))) {
                return null;
            }
            FileIndex index = FileIndex.read(channel, identity.size());
            return new MappedFile(path, identity, settled, index, RangeReader.map(channel, identity.size()));
        }
    }

    private void endScan() {
        try {
            if (identity.wasOverwritten(path)) {
                throw RangeReader.changed();
            }
        } catch (IOException | GatunException failure) {
            throw MessageReader.locate(path.toString(), failure);
        } finally {
            release();
        }
    }
}
