package dev.gatun.table;

import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockGroups;
import dev.gatun.scan.ChunkedScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkReader;
import dev.gatun.store.ChunkSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Loads the live rows of some chunks again, as fewer and fuller ones. */
final class Reencoding {
    private Reencoding() {}

    /** What it makes lasts until {@code holder} is closed. */
    static List<Chunk> of(List<Chunk> chunks, ChunkSink sink, Runner runner, Scratch holder) {
        List<Chunk> made = new ArrayList<>();
        runner.run(
                new Pipeline<>(run -> scan(chunks, sink, run), List.of(), sink, Pipeline.Delivery.ORDERED), piece -> {
                    piece.retain();
                    made.add(holder.hold(piece.chunk()));
                });
        return made;
    }

    /** A task claims as many chunks as make one full one. */
    private static Source.Scan scan(List<Chunk> chunks, ChunkSink sink, Run run) {
        ChunkReader reader = new ChunkReader(
                IntStream.range(0, sink.dictionaries().size()).boxed().toList());
        List<List<RowBlock>> groups = new ArrayList<>();
        long room = 0;
        for (Chunk chunk : chunks) {
            if (chunk.liveRows() > room) {
                groups.add(new ArrayList<>());
                room = sink.chunkRows();
            }
            groups.getLast().add(reader.block(chunk, _ -> true));
            room -= chunk.liveRows();
        }
        return new ChunkedScan(
                run,
                new ChunkedScan.Extent(groups.size(), TableVersion.rowsOf(chunks), Long.MAX_VALUE),
                () -> new BlockGroups(groups, run.batchRows()),
                reader::release);
    }
}
