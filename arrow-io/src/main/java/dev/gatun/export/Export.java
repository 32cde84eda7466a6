package dev.gatun.export;

import static java.util.Objects.requireNonNull;

import dev.gatun.file.WriteFormat;
import dev.gatun.memory.Retained;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;

/** Writes all of a query's rows as one file. */
public final class Export {
    private Export() {}

    /**
     * Returns the number of rows. Nothing is written if the query fails before its first rows.
     *
     * @param afterPiece told each time that all so far has reached the channel
     */
    public static <P extends WriteFormat.Piece> long write(
            Rows rows, WriteFormat<P> format, WritableByteChannel channel, Flushable afterPiece) throws IOException {
        EncodeSink<P> sink = new EncodeSink<>(format);
        Pipeline<EncodeSink.Encoded<P>> pipeline = format.pieceRows() == 0
                ? rows.into(sink)
                : Flow.of(new Regroup(rows.into(Held.SINK), format.pieceRows())).into(sink, Pipeline.Delivery.ORDERED);
        ChannelOutput out = new ChannelOutput(channel);
        WriteFormat.Appender<P> appender = format.appender(out);
        long[] count = {0};
        drain(rows, pipeline, encoded -> {
            appender.append(encoded.piece());
            out.flush();
            afterPiece.flush();
            count[0] += encoded.rows();
        });
        appender.finish();
        out.flush();
        afterPiece.flush();
        return count[0];
    }

    @FunctionalInterface
    interface Writer<T> {
        void write(T item) throws IOException;
    }

    static <T extends Retained> void drain(Rows rows, Pipeline<T> pipeline, Writer<T> writer) throws IOException {
        try {
            rows.drain(pipeline, item -> {
                try {
                    writer.write(item);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
        } catch (UncheckedIOException failure) {
            throw requireNonNull(failure.getCause());
        }
    }
}
