package dev.gatun;

import static java.util.Objects.requireNonNull;

import dev.gatun.adapt.Functions;
import dev.gatun.adapt.HeapTables;
import dev.gatun.adapt.JdbcTable;
import dev.gatun.adapt.SourceTable;
import dev.gatun.arrow.ArrowTable;
import dev.gatun.column.Batch;
import dev.gatun.dataset.Locations;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.extend.JavaAggregate;
import dev.gatun.extend.JavaFunction;
import dev.gatun.extend.JavaTable;
import dev.gatun.host.UserCode;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Resources;
import dev.gatun.scan.TableSource;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.sql.SqlParser;
import dev.gatun.sql.SqlText;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.typing.UserFunctions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * A query engine: named tables, worker threads and a budget of native memory. Thread-safe, and many results may be
 * open at once. Failures are {@link GatunException}s, and leave it usable.
 *
 * <p>Names ignore case, and registering one replaces what had it. A table keeps the Arrow buffers that it was given
 * until it is replaced or unregistered and its queries have ended, or until the engine closes. Close their allocator
 * after that.
 */
public final class Gatun implements AutoCloseable {
    private final Engine engine;

    private Gatun(Engine engine) {
        this.engine = engine;
    }

    /** An engine with the default settings. */
    public static Gatun open() {
        return builder().open();
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads {@code reader} to its end as a table, and closes it, even on failure. The buffers of Arrow's IPC and C
     * Data readers, and of results, are kept uncopied. Those of other readers, which may refill them, are copied.
     * Do not close it again: the reader of {@code Data.importArrayStream} fails on a second close.
     */
    public void register(String name, ArrowReader reader) {
        ArrowBridge.register(engine, name, reader);
    }

    /**
     * Reads a C stream to its end as a table, keeping its buffers uncopied and counted by {@code allocator}. The
     * stream is moved out of the struct and released; the struct is still the caller's to close.
     */
    public void register(String name, ArrowArrayStream stream, BufferAllocator allocator) {
        register(name, ArrowBridge.importStream(stream, allocator));
    }

    /**
     * Makes the root's present rows a table, by retaining its buffers uncopied. The root is still the caller's, who may
     * close, clear, reallocate or load it. Writing to it in place, by {@code set} or {@code reset}, writes to the table
     * too: for a root that is refilled so, use {@link #registerCopy}.
     */
    public void register(String name, VectorSchemaRoot root) {
        register(name, root, null);
    }

    /** As {@link #register(String, VectorSchemaRoot)}. The dictionaries too are still the caller's to close. */
    public void register(String name, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
        engine.putTable(requireNonNull(name, "name"), ArrowTable.share(root, dictionaries, engine.memory()));
    }

    /** Copies the root's present rows into the engine's memory as a table. Keeps no hold on the caller's buffers. */
    public void registerCopy(String name, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
        engine.putTable(requireNonNull(name, "name"), ArrowTable.of(root, dictionaries, engine.memory()));
    }

    /** Names what {@link #read(Path)} reads. Each query reads the files as they then are. */
    public void register(String name, Path location) {
        engine.tables().putFile(name, engine.checked(FileSpec.of(location), name));
    }

    /** Names what {@link #read(String, Map)} reads. Each query reads the files as they then are. */
    public void register(String name, String location) {
        register(name, Locations.path(location));
    }

    /** Names a query, which runs at each use. */
    public void register(String name, DataFrame view) {
        Relation query = view.relationIn(engine);
        engine.checkView(name, query);
        engine.tables().putView(name, query);
    }

    /** Removes a table or view, and says whether there was one. Running queries go on. */
    public boolean unregister(String name) {
        return engine.tables().remove(name);
    }

    /**
     * Names a scalar function, with any further overloads, in place of the Java function or aggregate that had the
     * name. A built-in function's name is refused.
     */
    public void registerFunction(String name, JavaFunction function, JavaFunction... overloads) {
        String key = functionKey(name);
        var forms = Stream.concat(Stream.of(function), Stream.of(overloads))
                .map(each -> Functions.scalar(key, each))
                .toList();
        engine.plans().changeFunctions(functions -> functions.withScalar(key, forms));
    }

    /**
     * Names an aggregate, as {@link #registerFunction} does a function.
     *
     * @param states makes an empty state, always of one class. It is called now, and then by any thread
     */
    public <S extends JavaAggregate<S, ?>> void registerAggregate(String name, Supplier<S> states) {
        String key = functionKey(name);
        var forms = Functions.aggregate(key, states);
        engine.plans().changeFunctions(functions -> functions.withAggregate(key, forms));
    }

    /** Removes a Java function or aggregate, and says whether there was one. Running queries go on. */
    public boolean unregisterFunction(String name) {
        String key = functionKey(name);
        return engine.plans()
                .changeFunctions(functions -> functions.without(key))
                .has(key);
    }

    /** The rows that {@code table} gives, anew for each scan. */
    public DataFrame read(JavaTable table) {
        return frameOf(new SourceTable(table));
    }

    /**
     * A table of names and arrays in turn, as in {@code readArrays("id", ids, "fare", fares)}. The arrays are equally
     * long, and each query reads them as they then are.
     */
    public DataFrame readArrays(Object... namesAndArrays) {
        return frameOf(HeapTables.ofArrays(namesAndArrays));
    }

    /** A table of the records that {@code rows} holds now, with a column for each component. */
    public <R extends Record> DataFrame readRecords(Class<R> type, Collection<? extends R> rows) {
        return frameOf(HeapTables.ofRecords(type, rows));
    }

    /**
     * The rows that are left in {@code results}, for one scan, which reads them on a thread of its own. They are still
     * the caller's to close, once that query has ended.
     */
    public DataFrame stream(ResultSet results) {
        return read(new JdbcTable(results));
    }

    /**
     * Adds the root's rows to a table made by CREATE TABLE, all or none, and returns their number. Every query that
     * starts later sees them. The columns must be the table's, by name in any order, of types that it holds without
     * loss. The rows are copied, so the root may be refilled at once.
     */
    public long append(String table, VectorSchemaRoot root) {
        return append(table, root, null);
    }

    /** As {@link #append(String, VectorSchemaRoot)}. */
    public long append(String table, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
        return ArrowBridge.append(engine, table, root, dictionaries);
    }

    /** As {@link #append(String, VectorSchemaRoot)}, for all the reader's batches at once. Closes the reader. */
    public long append(String table, ArrowReader reader) {
        return ArrowBridge.append(engine, table, reader);
    }

    /** Starts adding rows of Java values to a table made by CREATE TABLE. */
    public Appender appender(String table) {
        try (Lease catalog = engine.lease()) {
            return new Appender(engine, engine.loads().target(table, null, catalog));
        }
    }

    /** The rows of whichever table or view has this name when they are asked for. */
    public DataFrame table(String name) {
        return engine.checked(new Relation.Table(name, null));
    }

    /** The rows of a file, a folder or a pattern, on any file system. Names or contents show the format. */
    public DataFrame read(Path location) {
        return read(location, Map.of());
    }

    /** As {@link #read(String, Map)}. */
    public DataFrame read(Path location, Map<String, ?> options) {
        return read(List.of(location), null, options);
    }

    /**
     * The rows of a file, a folder or a pattern, given as a path or a URI.
     *
     * @param options those of {@code read_parquet}, {@code read_csv} or {@code read_json}, and {@code format}. A value
     *     is a string, number or boolean, a list of those, or a map from strings to those
     */
    public DataFrame read(String location, Map<String, ?> options) {
        return read(List.of(location), null, options);
    }

    /** As {@link #read(String, Map)}, for several locations in turn. */
    public DataFrame read(List<Path> locations, Map<String, ?> options) {
        return read(locations, null, options);
    }

    /** As {@link #read(String, Map)}, whatever the files' names. */
    public DataFrame readParquet(String location) {
        return readParquet(location, Map.of());
    }

    public DataFrame readParquet(String location, Map<String, ?> options) {
        return read(List.of(location), "parquet", options);
    }

    /** As {@link #read(String, Map)}, whatever the files' names. */
    public DataFrame readCsv(String location) {
        return readCsv(location, Map.of());
    }

    public DataFrame readCsv(String location, Map<String, ?> options) {
        return read(List.of(location), "csv", options);
    }

    /** As {@link #read(String, Map)}, whatever the files' names. */
    public DataFrame readJson(String location) {
        return readJson(location, Map.of());
    }

    public DataFrame readJson(String location, Map<String, ?> options) {
        return read(List.of(location), "json", options);
    }

    /**
     * The reader's rows, for one scan that takes them as they come, in constant memory. The engine takes over the
     * reader, calls it on a thread of its own, and closes it when the scan ends, or with the engine if none starts.
     * A read that blocks is interrupted when its rows are no longer wanted.
     */
    public DataFrame stream(ArrowReader reader) {
        return ArrowBridge.stream(engine, reader);
    }

    /**
     * As {@link #stream(ArrowReader)}. The stream is moved out of the struct, which is still the caller's to close.
     * {@code allocator} counts the batches in flight, and must stay open until the scan ends.
     */
    public DataFrame stream(ArrowArrayStream stream, BufferAllocator allocator) {
        return stream(ArrowBridge.importStream(stream, allocator));
    }

    /**
     * Merges inputs that have the same types and are each sorted by the given columns. Equal rows keep the order of
     * the inputs. An input that turns out not to be sorted fails the query.
     */
    public DataFrame mergeSorted(List<DataFrame> inputs, SortOrder... orders) {
        List<Relation> relations =
                inputs.stream().map(input -> input.relationIn(engine)).toList();
        return engine.checked(new Relation.Merge(relations, SortOrder.items(orders)));
    }

    /**
     * One SQL statement. A query's syntax, names and types are checked now, and it runs when its rows are asked for.
     * Any other statement runs now: EXPLAIN gives its lines; COPY, INSERT and CREATE TABLE AS their row count; and the
     * rest no columns.
     *
     * @param parameters for {@code ?} or {@code $1}, of the classes that {@link Expressions#lit} takes. They are
     *     values, and never read as SQL
     */
    public DataFrame sql(String text, @Nullable Object @Nullable ... parameters) {
        return new ScriptStatement(engine, new SqlText(text, Position.START)).run(parameters);
    }

    /** Cuts a script at its semicolons. Runs nothing. */
    public List<ScriptStatement> script(String text) {
        engine.holdings().checkOpen();
        return SqlParser.split(text).stream()
                .map(statement -> new ScriptStatement(engine, statement))
                .toList();
    }

    /**
     * Bytes of native memory held now, by tables, queries and batches not yet closed. Retained Arrow buffers and
     * mapped files are not counted. Answers after {@link #close} too.
     */
    public long memoryUsed() {
        return engine.memory().usedBytes();
    }

    public long memoryLimit() {
        return engine.memory().limit();
    }

    public Path tempDirectory() {
        return engine.tempDirectory();
    }

    /**
     * Cancels open results, closes unread streams, frees the tables and ends the workers. Batches that a caller holds
     * stay valid until it closes them. Closing again does nothing, and any other use is a {@code CLOSED} error.
     */
    @Override
    public void close() {
        if (UserCode.isCalledBy(engine.memory())) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, "an engine cannot be closed by code that its query is waiting for");
        }
        try {
            engine.close();
        } finally {
            engine.plans().changeFunctions(_ -> UserFunctions.NONE);
        }
    }

    private String functionKey(String name) {
        engine.holdings().checkOpen();
        return name.toLowerCase(Locale.ROOT);
    }

    private DataFrame frameOf(TableSource table) {
        engine.holdings().checkOpen();
        return new DataFrame(engine, new Relation.Source(table));
    }

    private DataFrame read(List<?> locations, @Nullable String format, Map<String, ?> given) {
        Builder.check(!locations.isEmpty(), "there must be a location to read", locations);
        Map<String, Object> options = new LinkedHashMap<>();
        given.forEach((name, value) -> options.put(name.toLowerCase(Locale.ROOT), requireNonNull(value, name)));
        Object named = format != null ? format : options.remove("format");
        // Mapping copies the caller's lists and maps.
        FileSpec files = new FileSpec(List.copyOf(locations), named == null ? null : named.toString(), options)
                .map(value -> value);
        return new DataFrame(
                engine,
                engine.checked(files, Relation.File.nameOf(locations.getFirst().toString())));
    }

    /** An engine's settings. Each is checked as it is set. */
    public static final class Builder {
        private static final int MAX_THREADS = 1024;
        private static final int MAX_BATCH_ROWS = 1 << 16;

        private int threads = Math.min(Runtime.getRuntime().availableProcessors(), MAX_THREADS);
        private @Nullable Long memoryLimit;
        private ZoneId timeZone = ZoneId.of("UTC");
        private @Nullable Duration timeout;
        private Path tempDirectory = Path.of(System.getProperty("java.io.tmpdir"));
        private int batchRows = Batch.DEFAULT_ROWS;
        private int cachedPlans = 256;
        private Consumer<String> notices =
                notice -> System.getLogger("dev.gatun").log(System.Logger.Level.WARNING, notice);

        private Builder() {}

        /** How many threads work on a query, its caller included. By default, one for each core. */
        public Builder threads(int count) {
            check(count >= 1 && count <= MAX_THREADS, "threads must be from 1 to " + MAX_THREADS, count);
            threads = count;
            return this;
        }

        /** The most native memory. By default, what the container or machine has beside the heap, less a tenth. */
        public Builder memoryLimit(long bytes) {
            check(bytes > 0, "the memory limit must be positive", bytes);
            memoryLimit = bytes;
            return this;
        }

        /** Takes a size such as {@code "4GB"}, in powers of 1000, or {@code "4GiB"}, in powers of 1024. */
        public Builder memoryLimit(String size) {
            return memoryLimit(Sizes.parse(size));
        }

        /** Where instants are read as dates and times. By default UTC, never the JVM's zone. */
        public Builder timeZone(ZoneId zone) {
            timeZone = requireNonNull(zone, "zone");
            return this;
        }

        /** The most time from a query's start to its last row. By default there is no limit. */
        public Builder timeout(Duration limit) {
            check(limit.isPositive(), "the timeout must be positive", limit);
            timeout = limit;
            return this;
        }

        /** The folder for temporary data: the rows of a partitioned write, and text that is read from a pipe. */
        public Builder tempDirectory(Path folder) {
            check(
                    Files.isDirectory(folder) && Files.isWritable(folder),
                    "the temporary directory must be a writable folder",
                    folder);
            tempDirectory = folder;
            return this;
        }

        /** The most rows in a batch on its way through a query. For tuning and tests. */
        public Builder batchRows(int rows) {
            check(rows >= 1 && rows <= MAX_BATCH_ROWS, "batchRows must be from 1 to " + MAX_BATCH_ROWS, rows);
            batchRows = rows;
            return this;
        }

        /** How many queries' plans are kept for when they repeat. By default 256; 0 plans every query anew. */
        public Builder cachedPlans(int count) {
            check(count >= 0, "cachedPlans must not be negative", count);
            cachedPlans = count;
            return this;
        }

        /**
         * Who is told of what is no error but should not go unseen, such as a title line that was skipped. It is called
         * on any thread, and should be quick. By default it is the {@link System.Logger} named {@code dev.gatun}.
         */
        public Builder onNotice(Consumer<String> listener) {
            notices = requireNonNull(listener, "listener");
            return this;
        }

        public Gatun open() {
            MemoryPool pool = new MemoryPool(memoryLimit != null ? memoryLimit : Sizes.defaultLimit());
            Resources resources = new Resources(new WorkerPool(threads), pool, batchRows);
            return new Gatun(new Engine(resources, timeZone, timeout, cachedPlans, tempDirectory, notices));
        }

        private static void check(boolean valid, String rule, Object given) {
            if (!valid) {
                throw new GatunException(ErrorCode.INVALID_ARGUMENT, rule + ", not " + given);
            }
        }
    }
}
