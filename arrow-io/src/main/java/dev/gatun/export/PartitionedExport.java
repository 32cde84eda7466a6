package dev.gatun.export;

import dev.gatun.dataset.Hive;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.Retained;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.pipeline.Source;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file for each partition, with its rows in the query's order. They go through a temporary file, so that
 * however many partitions there are, one file is open at a time and its pieces have their full size.
 */
public final class PartitionedExport<P extends WriteFormat.Piece> implements AutoCloseable {
    private static final int USUAL_PIECE_ROWS = 128 << 10;

    private final WriteFormat<P> format;
    private final List<Field> keys;
    private final Folder folder;
    private @Nullable OpenPartition<P> open;
    private long count;

    private record OpenPartition<P>(
            List<Optional<String>> values,
            SeekableByteChannel channel,
            ChannelOutput out,
            WriteFormat.Appender<P> appender) {}

    /** @param keys the partition columns, with the types that they had before they were cast to text */
    public PartitionedExport(WriteFormat<P> format, List<Field> keys, Folder folder) {
        this.format = format;
        this.keys = keys;
        this.folder = folder;
    }

    /**
     * Returns the number of rows.
     *
     * @param rows have the columns of {@code data}, and then each key as text
     */
    public long write(Rows rows, Schema data, Path tempDirectory) throws IOException {
        PackedRows packing = new PackedRows(data.types());
        int pieceRows = format.pieceRows() == 0 ? USUAL_PIECE_ROWS : format.pieceRows();
        try (Spill spill = new Spill(
                tempDirectory,
                packing,
                pieceRows,
                Regroup.chunkBytes(
                        rows.resources().memory(), rows.resources().workers().threads()))) {
            Source chunks = new Regroup(rows.into(Held.SINK), Math.min(pieceRows, USUAL_PIECE_ROWS));
            Export.drain(rows, inOrder(chunks, new PartitionSink(packing, data.size())), spill::add);
            Export.drain(rows, inOrder(spill, new EncodeSink<>(format)), encoded -> {
                appenderOf(spill.partitionOf(encoded.chunk())).append(encoded.piece());
                count += encoded.rows();
            });
            finishFile();
            declareTypes(spill.partitions());
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.channel().close();
        }
    }

    private static <T extends Retained> Pipeline<T> inOrder(Source source, Sink<T> sink) {
        return Flow.of(source).into(sink, Pipeline.Delivery.ORDERED);
    }

    private WriteFormat.Appender<P> appenderOf(List<Optional<String>> values) throws IOException {
        if (open == null || !open.values().equals(values)) {
            finishFile();
            StringBuilder path = new StringBuilder();
            for (int key = 0; key < keys.size(); key++) {
                path.append(Hive.folder(keys.get(key).name(), values.get(key).orElse(null)))
                        .append('/');
            }
            SeekableByteChannel channel = folder.addData(path.toString(), format.extension());
            try {
                ChannelOutput out = new ChannelOutput(channel);
                open = new OpenPartition<>(values, channel, out, format.appender(out));
            } finally {
                if (open == null) {
                    channel.close();
                }
            }
        }
        return open.appender();
    }

    private void finishFile() throws IOException {
        if (open != null) {
            open.appender().finish();
            open.out().flush();
            open.channel().close();
            open = null;
        }
    }

    /** Notes the types that a reader would not tell from the values, such as that of text made of digits. */
    private void declareTypes(Set<List<Optional<String>>> partitions) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int index = 0; index < keys.size(); index++) {
            int key = index;
            Type type = keys.get(key).type();
            Set<Type> shown = partitions.stream()
                    .flatMap(values -> values.get(key).stream())
                    .map(Hive::typeOf)
                    .collect(Collectors.toSet());
            boolean isInteger = type instanceof PrimitiveType primitive && primitive.isInteger();
            if (!partitions.isEmpty() && !shown.equals(Set.of(isInteger ? PrimitiveType.BIGINT : type))) {
                lines.append(Hive.folder(keys.get(key).name(), type.toString())).append('\n');
            }
        }
        byte[] content = lines.toString().getBytes(StandardCharsets.UTF_8);
        // An APPEND that replaces nothing takes effect with its very last step.
        if (content.length > 0 && !folder.keeps(Hive.TYPES, content)) {
            try (SeekableByteChannel channel = folder.add(Hive.TYPES)) {
                new ChannelOutput(channel).writeThrough(MemorySegment.ofArray(content));
            }
        }
    }
}
