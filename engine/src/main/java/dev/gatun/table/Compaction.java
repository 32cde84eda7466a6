package dev.gatun.table;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.ChunkedScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkReader;
import dev.gatun.store.ChunkSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins neighbouring small chunks, by loading their rows again. What it makes lasts until {@code holder} is closed. */
record Compaction(ChunkSink sink, MemoryTable.Runner runner, Scratch holder) {
    /** A chunk is small below this fraction of the most rows, unless it is large in bytes. */
    private static final int SMALL_FRACTION = 8;

    private static final long SMALL_BYTES = 1 << 20;
    private static final int SHORTEST_TAIL = 8;

    /** The rows of one load, with each run of small chunks joined. A selective filter leaves many. */
    List<Chunk> ofLoad(List<Chunk> chunks) {
        List<Chunk> result = new ArrayList<>();
        for (int start = 0, end; start < chunks.size(); start = end) {
            end = start + 1;
            while (end < chunks.size() && isSmall(chunks.get(start)) && isSmall(chunks.get(end))) {
                end++;
            }
            result.addAll(end - start > 1 ? join(chunks.subList(start, end)) : chunks.subList(start, end));
        }
        return result;
    }

    /**
     * The rows of a table, with its last chunks joined if small appends have piled up. A chunk takes part only once
     * as many rows have come after it, so a row is rewritten a logarithmic number of times.
     */
    List<Chunk> ofTail(List<Chunk> chunks) {
        int start = chunks.size();
        long rowsAfter = 0;
        for (int index = chunks.size() - 1; index >= 0 && isSmall(chunks.get(index)); index--) {
            start = chunks.get(index).rows() <= rowsAfter ? index : start;
            rowsAfter += chunks.get(index).rows();
        }
        if (chunks.size() - start < SHORTEST_TAIL) {
            return chunks;
        }
        List<Chunk> result = new ArrayList<>(chunks.subList(0, start));
        result.addAll(join(chunks.subList(start, chunks.size())));
        return result;
    }

    private boolean isSmall(Chunk chunk) {
        return chunk.rows() < sink.chunkRows() / SMALL_FRACTION && chunk.bytes() < SMALL_BYTES;
    }

    private List<Chunk> join(List<Chunk> small) {
        List<Chunk> joined = new ArrayList<>();
        runner.run(new Pipeline<>(run -> scan(small, run), List.of(), sink, Pipeline.Delivery.ORDERED), piece -> {
            piece.retain();
            joined.add(holder.hold(piece.chunk()));
        });
        return joined;
    }

    /** A task claims as many small chunks as make one full one. */
    private Source.Scan scan(List<Chunk> small, Run run) {
        ChunkReader reader = new ChunkReader(
                IntStream.range(0, sink.dictionaries().size()).boxed().toList());
        List<List<RowBlock>> groups = new ArrayList<>();
        long rows = 0;
        long room = 0;
        for (Chunk chunk : small) {
            if (chunk.rows() > room) {
                groups.add(new ArrayList<>());
                room = sink.chunkRows();
            }
            groups.getLast().add(reader.block(chunk, _ -> true));
            room -= chunk.rows();
            rows += chunk.rows();
        }
        return new ChunkedScan(
                run,
                new ChunkedScan.Extent(groups.size(), rows, Long.MAX_VALUE),
                () -> new GroupReader(groups),
                reader::release);
    }

    private static final class GroupReader implements ChunkedScan.UnitReader {
        private final List<List<RowBlock>> groups;
        private Iterator<RowBlock> blocks = Collections.emptyIterator();

        GroupReader(List<List<RowBlock>> groups) {
            this.groups = groups;
        }

        @Override
        public void seek(long unit) {
            blocks = groups.get((int) unit).iterator();
        }

        @Override
        public @Nullable Batch next(Scratch scratch) {
            if (!blocks.hasNext()) {
                return null;
            }
            RowBlock block = blocks.next();
            return block.read(0, (int) block.rows(), scratch);
        }
    }
}
