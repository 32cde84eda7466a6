package dev.gatun.bench.query;

import dev.gatun.bench.data.ArrowFiles;
import java.io.IOException;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;

/** DuckDB over JDBC, giving its results as Arrow batches. */
final class DuckDbContender implements Contender {
    /** DuckDB leaves tables in memory uncompressed unless told otherwise. Each form is the faster for some queries. */
    enum Storage {
        PLAIN,
        COMPRESSED
    }

    private static final int RESULT_BATCH_ROWS = 1 << 16;

    private final BufferAllocator allocator = new RootAllocator();
    private final Storage storage;
    private final DuckDBConnection connection;

    DuckDbContender(int threads, Storage storage) throws SQLException, IOException {
        this.storage = storage;
        this.connection = connect();
        execute("SET threads = " + threads);
        if (storage == Storage.COMPRESSED) {
            execute("ATTACH ':memory:' AS compressed (COMPRESS); USE compressed");
        }
    }

    static String version() throws SQLException {
        try (DuckDBConnection connection = connect()) {
            return connection.getMetaData().getDatabaseProductVersion();
        }
    }

    @Override
    public String name() {
        return storage == Storage.PLAIN ? "DuckDB" : "DuckDB compressed";
    }

    @Override
    public void load(Table table) throws IOException {
        if (table.form() == Table.Form.SHARED_FILE) {
            // Gatun keeps footers too.
            execute("SET parquet_metadata_cache = true; " + table.asView());
        } else {
            load(table.name(), ArrowFiles.read(table.source().file(), allocator));
        }
    }

    /** Takes over {@code reader}, whose memory must be from {@link #allocator}. */
    void load(String name, ArrowReader reader) throws IOException {
        String source = name + "_source";
        try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            List<String> columns = new ArrayList<>();
            for (Field field : reader.getVectorSchemaRoot().getSchema().getFields()) {
                columns.add(column(field, reader));
            }
            Data.exportArrayStream(allocator, reader, stream);
            connection.registerArrowStream(source, stream);
            execute("CREATE TABLE %s AS SELECT %s FROM %s".formatted(name, String.join(", ", columns), source));
            execute("DROP VIEW " + source + "; CHECKPOINT");
        }
    }

    BufferAllocator allocator() {
        return allocator;
    }

    @Override
    public <T> T run(Query query, ResultConsumer<T> consumer) throws IOException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query.sql());
                ArrowReader result =
                        (ArrowReader) ((DuckDBResultSet) rows).arrowExportStream(allocator, RESULT_BATCH_ROWS)) {
            return consumer.consume(result);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        allocator.close();
    }

    /** A dictionary becomes an ENUM, on which DuckDB is faster than on the VARCHAR that it would choose. */
    private static String column(Field field, ArrowReader reader) {
        if (field.getDictionary() == null) {
            return field.getName();
        }
        FieldVector entries = reader.lookup(field.getDictionary().getId()).getVector();
        return IntStream.range(0, entries.getValueCount())
                .mapToObj(code -> entries.getObject(code).toString())
                .sorted()
                .map(entry -> "'" + entry.replace("'", "''") + "'")
                .collect(Collectors.joining(", ", field.getName() + "::ENUM(", ") AS " + field.getName()));
    }

    private static DuckDBConnection connect() throws SQLException {
        return (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
    }

    @Override
    public void execute(String sql) throws IOException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
