package dev.gatun.export;

import dev.gatun.column.Batch;
import dev.gatun.exchange.Outlet;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;

/** Encodes rows on the worker that has them. A piece ends with its chunk, or sooner if that is large. */
record EncodeSink<P extends WriteFormat.Piece>(WriteFormat<P> format) implements Sink<EncodeSink.Encoded<P>> {
    private static final int ANY_PIECE_ROWS = 64 << 10;
    private static final long ANY_PIECE_BYTES = 4 << 20;

    /** @param chunk the position of the chunk that its rows are from */
    record Encoded<P extends WriteFormat.Piece>(P piece, long rows, long chunk) implements Retained {
        @Override
        public void retain() {
            piece.retain();
        }

        @Override
        public void release() {
            piece.release();
        }
    }

    @Override
    public Local open(Run run, Outlet<Encoded<P>> outlet) {
        WriteFormat.Encoder<P> encoder = format.encoder(run.memory());
        long mostBytes = Math.min(ANY_PIECE_BYTES, run.memory().limit() / (64L * run.threads()));
        return new Local() {
            private long rows;
            private long bytes;

            @Override
            public void push(Batch batch, Scratch scratch) {
                // Where the format has a size of its own, the source has cut its chunks to that.
                bytes += format.pieceRows() == 0 ? Held.bytes(batch, scratch) : 0;
                rows += batch.selection().count();
                encoder.add(batch, scratch);
                if (bytes > mostBytes || rows >= (format.pieceRows() == 0 ? ANY_PIECE_ROWS : format.pieceRows())) {
                    flush();
                }
            }

            @Override
            public void flush() {
                if (rows > 0) {
                    try (Scratch scratch = new Scratch(run.memory())) {
                        P piece = encoder.finish(scratch);
                        outlet.send(new Encoded<>(piece, rows, outlet.position()), piece.bytes());
                    }
                    rows = 0;
                    bytes = 0;
                }
            }

            @Override
            public void close() {
                encoder.close();
            }
        };
    }
}
