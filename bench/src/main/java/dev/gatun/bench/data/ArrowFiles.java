package dev.gatun.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Uncompressed Arrow IPC files, through Arrow Java's own writer and reader. */
public final class ArrowFiles {
    /** As in the Feather files that pyarrow writes. */
    private static final int BATCH_ROWS = 1 << 16;

    private ArrowFiles() {}

    public static ArrowReader read(Path file, BufferAllocator allocator) throws IOException {
        return new ArrowFileReader(FileChannel.open(file), allocator);
    }

    static <R> void write(FileChannel file, List<GeneratedColumn<R>> columns, Iterator<R> rows) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                MapDictionaryProvider dictionaries = new MapDictionaryProvider();
                VectorSchemaRoot root = VectorSchemaRoot.create(schema(columns, dictionaries, allocator), allocator);
                ArrowFileWriter writer = new ArrowFileWriter(root, dictionaries, file)) {
            writer.start();
            while (rows.hasNext()) {
                root.allocateNew();
                int count = 0;
                for (; count < BATCH_ROWS && rows.hasNext(); count++) {
                    R row = rows.next();
                    for (int column = 0; column < columns.size(); column++) {
                        columns.get(column).setter().set(root.getVector(column), count, row);
                    }
                }
                root.setRowCount(count);
                writer.writeBatch();
            }
            writer.end();
        }
    }

    /** Also fills {@code dictionaries}. */
    private static <R> Schema schema(
            List<GeneratedColumn<R>> columns, MapDictionaryProvider dictionaries, BufferAllocator allocator) {
        List<Field> fields = new ArrayList<>();
        for (GeneratedColumn<R> column : columns) {
            DictionaryEncoding encoding = null;
            if (!column.entries().isEmpty()) {
                encoding = new DictionaryEncoding(fields.size(), false, null);
                VarCharVector entries = new VarCharVector(column.name(), allocator);
                for (int code = 0; code < column.entries().size(); code++) {
                    entries.setSafe(code, column.entries().get(code).getBytes(UTF_8));
                }
                entries.setValueCount(column.entries().size());
                dictionaries.put(new Dictionary(entries, encoding));
            }
            fields.add(new Field(column.name(), new FieldType(true, column.type(), encoding), List.of()));
        }
        return new Schema(fields);
    }
}
