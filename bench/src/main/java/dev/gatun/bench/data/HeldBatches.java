package dev.gatun.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/** The batches of an Arrow file without dictionaries, in memory, to be read any number of times uncopied. */
public final class HeldBatches implements AutoCloseable {
    private final BufferAllocator allocator;
    private final Schema schema;
    private final List<ArrowRecordBatch> batches = new ArrayList<>();

    public HeldBatches(Path file, BufferAllocator allocator) throws IOException {
        this.allocator = allocator;
        try (ArrowReader reader = ArrowFiles.read(file, allocator)) {
            schema = reader.getVectorSchemaRoot().getSchema();
            while (reader.loadNextBatch()) {
                batches.add(new VectorUnloader(reader.getVectorSchemaRoot()).getRecordBatch());
            }
        }
    }

    public ArrowReader read() {
        Iterator<ArrowRecordBatch> rest = batches.iterator();
        return new ArrowReader(allocator) {
            @Override
            public boolean loadNextBatch() throws IOException {
                if (!rest.hasNext()) {
                    return false;
                }
                new VectorLoader(getVectorSchemaRoot()).load(rest.next());
                return true;
            }

            @Override
            public long bytesRead() {
                return 0;
            }

            @Override
            protected void closeReadSource() {}

            @Override
            protected Schema readSchema() {
                return schema;
            }
        };
    }

    @Override
    public void close() {
        batches.forEach(ArrowRecordBatch::close);
    }
}
