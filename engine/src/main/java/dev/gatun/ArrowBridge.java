package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.ArrowStreamTable;
import dev.gatun.arrow.ArrowTable;
import dev.gatun.arrow.ResultReader;
import dev.gatun.error.GatunException;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Relation;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The code that loads Arrow's vector and memory classes, kept apart so that programs without them start fast. */
final class ArrowBridge {
    private ArrowBridge() {}

    static void register(Engine engine, String name, ArrowReader reader) {
        ArrowTable table = null;
        try (reader) {
            requireNonNull(name, "name");
            engine.holdings().checkOpen();
            table = ArrowTable.drain(reader, engine.memory());
        } catch (IOException | RuntimeException failure) {
            if (table != null) {
                table.close();
            }
            throw failure instanceof RuntimeException unchecked ? unchecked : GatunException.from(failure);
        }
        engine.putTable(name, table);
    }

    static long append(Engine engine, String name, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
        try (ArrowTable rows = ArrowTable.share(root, dictionaries, engine.memory())) {
            return new Appends(engine).append(name, rows, rows.blocks().getFirst());
        }
    }

    static long append(Engine engine, String name, ArrowReader reader) {
        try (ArrowStreamTable rows = new ArrowStreamTable(reader, engine.memory())) {
            return new Appends(engine).append(name, rows, null);
        }
    }

    static DataFrame stream(Engine engine, ArrowReader reader) {
        UnreadStream table = new UnreadStream(new ArrowStreamTable(reader, engine.memory()), engine.holdings());
        return new DataFrame(engine, new Relation.Source(engine.holdings().add(table)));
    }

    static ArrowReader importStream(ArrowArrayStream stream, BufferAllocator allocator) {
        return Data.importArrayStream(allocator, stream, false);
    }

    static ArrowReader toReader(Engine engine, Relation relation, BufferAllocator allocator) {
        requireNonNull(allocator, "allocator");
        Query query = engine.start(relation);
        return new ResultReader(query.schema(), query.results(), allocator, query::close);
    }

    static void export(Engine engine, Relation relation, BufferAllocator allocator, ArrowArrayStream stream) {
        ArrowReader reader = toReader(engine, relation, allocator);
        try {
            Data.exportArrayStream(allocator, reader, stream);
        } catch (RuntimeException | Error failure) {
            try (reader) {
                throw failure;
            } catch (IOException impossible) {
                throw GatunException.from(impossible);
            }
        }
    }

    /** A stream that the engine holds until a scan takes it over. */
    private record UnreadStream(ArrowStreamTable table, Holdings holdings) implements TableSource, Holdings.Item {
        @Override
        public Schema schema() {
            return table.schema();
        }

        @Override
        public Source scan(List<Integer> columns) {
            Source source = table.scan(columns);
            return run -> {
                holdings.remove(this);
                return source.begin(run);
            };
        }

        @Override
        public void abandon() {
            table.close();
        }

        @Override
        public String toString() {
            return table.toString();
        }
    }
}
