package dev.gatun.export;

import dev.gatun.file.FileErrors;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Every partition's rows in one temporary file, and a source that gives them back a partition after another. Each
 * share on disk links to the one before it, so memory follows the number of pieces and not of shares.
 */
final class Spill implements Source, AutoCloseable {
    /** The offset and length of the share before. */
    static final int LINK_BYTES = 2 * Long.BYTES;

    /** Shares of one partition, which become one chunk. */
    private static final class Piece {
        final List<Optional<String>> values;
        long lastOffset;
        long lastLength;
        long rows;
        long bytes;

        Piece(List<Optional<String>> values) {
            this.values = values;
        }
    }

    private final FileChannel file;
    private final PackedRows packing;
    private final int pieceRows;
    private final long pieceBytes;
    private final Map<List<Optional<String>>, List<Piece>> partitions = new LinkedHashMap<>();
    private List<Piece> pieces = List.of();
    private long size;

    Spill(Path tempDirectory, PackedRows packing, int pieceRows, long pieceBytes) throws IOException {
        // On Unix this takes the name away at once, so not even a kill leaves the file behind.
        this.file = FileChannel.open(
                Files.createTempFile(tempDirectory, "gatun-", ".partitions"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.packing = packing;
        this.pieceRows = pieceRows;
        this.pieceBytes = pieceBytes;
    }

    void add(PartitionSink.Sorted sorted) throws IOException {
        for (PartitionSink.Share share : sorted.shares()) {
            List<Piece> own = partitions.computeIfAbsent(share.values(), _ -> new ArrayList<>());
            if (own.isEmpty()
                    || own.getLast().rows + share.rows() > pieceRows
                    || own.getLast().bytes + share.bytes().size() > pieceBytes) {
                own.add(new Piece(share.values()));
            }
            Piece piece = own.getLast();
            Raw.putLong(share.bytes().address(), piece.lastOffset);
            Raw.putLong(share.bytes().address() + Long.BYTES, piece.lastLength);
            piece.lastOffset = size;
            piece.lastLength = share.bytes().size();
            piece.rows += share.rows();
            piece.bytes += piece.lastLength - LINK_BYTES;
            size += piece.lastLength;
        }
        new ChannelOutput(file).writeThrough(sorted.memory().segment());
    }

    Set<List<Optional<String>>> partitions() {
        return partitions.keySet();
    }

    /** The partition of the chunk at a position. */
    List<Optional<String>> partitionOf(long chunk) {
        return pieces.get((int) chunk).values;
    }

    @Override
    public Scan begin(Run run) {
        pieces = partitions.values().stream().flatMap(List::stream).toList();
        AtomicInteger next = new AtomicInteger();
        return new Scan() {
            @Override
            public int parallelism() {
                return Math.clamp(pieces.size(), 1, run.threads());
            }

            @Override
            public Reader open(int task, Runnable wake) {
                return new PieceReader(next, run);
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Reads from the last share to the first, each over the link of the one after it. */
    private void read(Piece piece, Buffer target) throws IOException {
        long end = target.size();
        for (long offset = piece.lastOffset, length = piece.lastLength; length > 0; ) {
            Buffer share = target.slice(end - length, length);
            for (long done = 0; done < length; ) {
                MemorySegment rest = share.segment().asSlice(done, Math.min(length - done, 1 << 30));
                int count = file.read(rest.asByteBuffer(), offset + done);
                if (count < 0) {
                    throw new EOFException("a temporary file has shrunk");
                }
                done += count;
            }
            end -= length - LINK_BYTES;
            offset = Raw.getLong(share.address());
            length = Raw.getLong(share.address() + Long.BYTES);
        }
    }

    private final class PieceReader implements Reader {
        private final AtomicInteger next;
        private final Run run;
        private @Nullable Buffer memory;
        private int position;
        private long row;
        private long rowsLeft;

        PieceReader(AtomicInteger next, Run run) {
            this.next = next;
            this.run = run;
        }

        @Override
        public Pull next(Scratch scratch) {
            if (memory == null) {
                position = next.getAndIncrement();
                if (position >= pieces.size()) {
                    return Pull.Pause.FINISHED;
                }
                memory = run.memory().allocate(LINK_BYTES + pieces.get(position).bytes);
                row = memory.address() + LINK_BYTES;
                rowsLeft = pieces.get(position).rows;
                try {
                    read(pieces.get(position), memory);
                } catch (IOException failure) {
                    throw FileErrors.reading("the partitions' temporary file", failure);
                }
            }
            if (rowsLeft == 0) {
                close();
                return new Pull.ChunkEnd(position, position + 1L);
            }
            long[] rows = new long[(int) Math.min(rowsLeft, run.batchRows())];
            for (int index = 0; index < rows.length; index++) {
                rows[index] = row;
                row = PackedRows.next(row);
            }
            rowsLeft -= rows.length;
            return new Pull.Rows(packing.unpack(rows, memory, scratch), position);
        }

        @Override
        public void close() {
            if (memory != null) {
                memory.release();
                memory = null;
            }
        }
    }
}
