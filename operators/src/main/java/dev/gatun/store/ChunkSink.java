package dev.gatun.store;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.Bits;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Batching;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.row.DistinctSketch;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Encodes rows into chunks, on the worker that made them. A chunk ends where its source's does, so it may be small.
 *
 * @param dictionaries one for each column
 * @param chunkRows the most rows in a chunk
 */
public record ChunkSink(List<CurrentDictionary> dictionaries, int chunkRows) implements Sink<ChunkSink.Piece> {
    /** About how much a chunk's rows take before they are encoded, long strings aside. */
    public static final long MOST_BYTES = 16 << 20;

    private static final int FEWEST_ROWS = 1 << 8;
    private static final int MOST_ROWS = 1 << 16;

    /** A chunk, with a sketch of each column's values. */
    public record Piece(Chunk chunk, List<DistinctSketch> sketches) implements Retained {
        @Override
        public void retain() {
            chunk.retain();
        }

        @Override
        public void release() {
            chunk.release();
        }
    }

    /** The sink of all loads into one table. Its chunks are smaller where rows are wide or memory is short. */
    public static ChunkSink of(List<Type> types, MemoryPool pool) {
        long rowBytes =
                types.stream().mapToLong(type -> Layout.of(type).width()).sum();
        long rows = Math.min(pool.limit() / 128, MOST_BYTES) / Math.max(1, rowBytes);
        return new ChunkSink(
                types.stream().map(_ -> new CurrentDictionary(pool)).toList(),
                Integer.highestOneBit(Math.clamp(rows, FEWEST_ROWS, MOST_ROWS)));
    }

    @Override
    public Local open(Run run, Outlet<Piece> outlet) {
        return new Batching(builder(
                chunkRows,
                run.memory(),
                piece -> outlet.send(piece, piece.chunk().bytes())));
    }

    /** Encodes one batch without a pipeline, and lends each piece to {@code reader}. */
    public void encode(Batch batch, Scratch scratch, Consumer<Piece> reader) {
        int rows = Math.clamp(batch.selection().count(), 1, chunkRows);
        try (BatchBuilder builder = builder(rows, scratch.pool(), piece -> reader.accept(scratch.hold(piece)))) {
            builder.append(batch, scratch);
            builder.flush();
        }
    }

    private BatchBuilder builder(int targetRows, MemoryPool pool, Consumer<Piece> output) {
        return new BatchBuilder(targetRows, pool, rows -> {
            try (Scratch work = new Scratch(pool)) {
                output.accept(encode(work.hold(rows), work));
            }
        });
    }

    private Piece encode(DenseBatch rows, Scratch scratch) {
        long textBytes = rows.bytes();
        List<Encoded> columns = new ArrayList<>();
        List<DistinctSketch> sketches = new ArrayList<>();
        for (FlatColumn column : rows.columns()) {
            textBytes -= column.data().size();
            sketches.add(new DistinctSketch());
            columns.add(encode(column, dictionaries.get(columns.size()), sketches.getLast(), scratch));
        }
        return new Piece(new Chunk(rows.size(), columns, textBytes, scratch.pool()), sketches);
    }

    private static Encoded encode(
            FlatColumn column, CurrentDictionary dictionary, DistinctSketch sketch, Scratch scratch) {
        Selection all = Selection.all(column.size(), scratch);
        Selection valid = all.and(column.validity(), scratch);
        if (valid.isEmpty()) {
            FlatColumn nothing = Flatten.nulls(column.type(), 1, scratch);
            nothing.data().fill(0);
            return new Encoded(new StoredColumn.Constant(nothing), Bounds.ONLY_NULLS);
        }
        if (!valid.isAll()) {
            fillNulls(column, valid, all.andNot(valid.bitmap(), scratch));
        }
        FlatColumn filled = valid.isAll() ? column.withValidity(null) : column;
        return column.layout() == Layout.VIEW
                ? StringEncoder.encode(filled, dictionary, sketch, scratch)
                : NumberEncoder.encode(filled, sketch, scratch);
    }

    /** Writes a value that occurs anyway under each null, so that the encoders' loops need not look at validity. */
    private static void fillNulls(FlatColumn column, Selection valid, Selection nulls) {
        int model = Selection.row(valid.rows(), 0);
        if (column.layout() != Layout.BIT) {
            Flatten.copyRows(column.layout().width(), column.address(model), true, nulls, column.address());
            return;
        }
        for (int i = 0; i < nulls.count(); i++) {
            Bits.put(column.address(), Selection.row(nulls.rows(), i), Bits.bit(column.address(), model));
        }
    }
}
