package dev.gatun;

import dev.gatun.dataset.Locations;
import dev.gatun.file.Formats;
import dev.gatun.syntax.Relation;
import dev.gatun.type.Schema;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** The ways to run a {@link DataFrame} and take its rows. Each call runs the query again. */
public abstract sealed class Output permits DataFrame {
    final Engine engine;
    final Relation relation;

    Output(Engine engine, Relation relation) {
        this.engine = engine;
        this.relation = relation;
    }

    /** The result's columns. A statement without a result, such as CREATE VIEW, has none. */
    public Schema schema() {
        return engine.schema(relation);
    }

    /** The plan that would run, a step to a line. */
    public String explain() {
        return String.join("\n", engine.explain(relation));
    }

    /** Computes every column of every row, drops them, and returns the number of rows. */
    public long execute() {
        try (Query query = engine.start(relation)) {
            return query.forEach(_ -> {});
        }
    }

    /**
     * Reads all rows onto the heap. {@code type} is a record, whose components take the columns of the same names,
     * ignoring case and underscores; or, for a result of one column, the class of its values, where NULL is null.
     * A value that would change on the way is an error, as is NULL for a primitive.
     */
    public <T> List<T> toList(Class<T> type) {
        List<T> rows = new ArrayList<>();
        try (RowCursor row = new RowCursor(engine.start(relation))) {
            RowMapper<T> mapper = new RowMapper<>(type, row.schema(), row.zone());
            while (row.next()) {
                rows.add(mapper.map(row::getObject));
            }
        }
        return rows;
    }

    /**
     * Starts the query and streams its rows, made as {@link #toList} makes them. Closing the stream, from any thread,
     * cancels what is left. It needs no closing once it has been read to its end.
     */
    public <T> Stream<T> toStream(Class<T> type) {
        RowCursor row = cursor();
        try {
            return StreamSupport.stream(new MappedRows<>(row, new RowMapper<>(type, row.schema(), row.zone())), false)
                    .onClose(row::close);
        } catch (RuntimeException | Error failure) {
            row.close();
            throw failure;
        }
    }

    /** Starts the query and streams its rows. The caller must close the cursor, which cancels what is left. */
    public RowCursor cursor() {
        return new RowCursor(engine.start(relation));
    }

    /** As {@link #cursor}, with every column cast to VARCHAR by the workers. */
    public RowCursor textCursor() {
        return new RowCursor(engine.startAsText(relation));
    }

    /**
     * Starts the query and streams its batches. The caller must close the reader, which cancels what is left, before
     * closing {@code allocator}. The reader owns its root, and refills it at each load. A batch that is loaded, or
     * transferred out of the root, stays valid after the engine is closed.
     */
    public ArrowReader toArrow(BufferAllocator allocator) {
        return ArrowBridge.toReader(engine, relation, allocator);
    }

    /**
     * Starts the query and exports its batches through the C stream interface. The caller keeps owning the struct
     * {@code stream}. Whoever consumes it must release it, which cancels what is left, and must release it and its
     * arrays before {@code allocator} is closed.
     */
    public void toArrowStream(BufferAllocator allocator, ArrowArrayStream stream) {
        ArrowBridge.export(engine, relation, allocator, stream);
    }

    /**
     * Writes a file in the format that its name shows, as COPY does, and returns the number of rows. It is replaced in
     * one step when all is written, so a failure leaves the old one whole.
     */
    public long write(Path target) {
        return write(target, Map.of());
    }

    /**
     * As {@link #write(Path)}. The target is a folder if it already is one, or with {@code partition_by}.
     *
     * @param options those of COPY, such as {@code Map.of("partition_by", List.of("year"), "overwrite", true)}
     */
    public long write(Path target, Map<String, ?> options) {
        return Copy.toPath(engine, relation, target, false, options);
    }

    public long writeParquet(Path target) {
        return write(target, Map.of("format", "parquet"));
    }

    public long writeCsv(Path target) {
        return write(target, Map.of("format", "csv"));
    }

    /** Writes JSON Lines. */
    public long writeJson(Path target) {
        return write(target, Map.of("format", "json"));
    }

    /** Writes an Arrow IPC file, or the stream format if the name ends in {@code .arrows}. */
    public long writeArrow(Path target) {
        boolean stream = Formats.extension(Locations.fileName(target)).equals("arrows");
        return write(target, Map.of("format", stream ? "arrows" : "arrow"));
    }

    /** Writes one of COPY's formats, flushing as rows come, and returns their number. Leaves {@code out} open. */
    public long write(OutputStream out, String format, Map<String, ?> options) {
        return Copy.toStream(engine, relation, out, format, options);
    }

    /** Writes the Arrow IPC stream format, as {@link #write(OutputStream, String, Map)} does. */
    public long writeArrowStream(OutputStream out) {
        return write(out, "arrows", Map.of());
    }

    private static final class MappedRows<T> extends Spliterators.AbstractSpliterator<T> {
        private final RowCursor row;
        private final RowMapper<T> mapper;

        MappedRows(RowCursor row, RowMapper<T> mapper) {
            super(Long.MAX_VALUE, ORDERED);
            this.row = row;
            this.mapper = mapper;
        }

        @Override
        public boolean tryAdvance(Consumer<? super T> action) {
            try {
                boolean more = row.next();
                if (more) {
                    action.accept(mapper.map(row::getObject));
                }
                return more;
            } catch (RuntimeException | Error failure) {
                row.close();
                throw failure;
            }
        }
    }
}
