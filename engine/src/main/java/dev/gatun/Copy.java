package dev.gatun;

import dev.gatun.dataset.Dataset;
import dev.gatun.dataset.Locations;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.export.Export;
import dev.gatun.export.Folder;
import dev.gatun.export.PartitionedExport;
import dev.gatun.export.Receipt;
import dev.gatun.export.Replacement;
import dev.gatun.expression.Expression;
import dev.gatun.file.FileErrors;
import dev.gatun.file.Formats;
import dev.gatun.file.InputFile;
import dev.gatun.file.Options;
import dev.gatun.file.TextCodec;
import dev.gatun.file.WriteFormat;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.prepare.Scans;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Relation;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.typing.TypeRules;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a query's rows to a file, a folder or a stream. Each way returns the number of rows. */
final class Copy {
    private static final Set<String> PLAIN_TEXT = Set.of("", "txt", "dat", "tbl", "out");
    private static final Set<String> FLAT_FORMATS = Set.of("csv", "spreadsheet");

    private final Engine engine;
    private final Relation query;
    private final Options options;

    private Copy(Engine engine, Relation query, Map<String, ?> options) {
        this.engine = engine;
        this.query = query;
        this.options = new Options(options, new EngineCasts()::type, engine.zone());
    }

    /** A location that ends in a slash is a folder. */
    static long toLocation(Engine engine, Relation query, String location, Map<String, ?> options) {
        return toPath(engine, query, Locations.path(location), location.endsWith("/"), options);
    }

    /** @param isFolder whether the target is to be a folder even if it is not one yet */
    static long toPath(Engine engine, Relation query, Path target, boolean isFolder, Map<String, ?> options) {
        Copy copy = new Copy(engine, query, withDefaults(options, Locations.fileName(target)));
        try {
            return copy.write(target, isFolder || (InputFile.isLocal(target) && Files.isDirectory(target)));
        } catch (IOException failure) {
            engine.holdings().checkOpen();
            throw FileErrors.writing(InputFile.name(target), failure);
        } catch (RuntimeException failure) {
            engine.holdings().checkOpen();
            throw explain(GatunException.from(failure));
        }
    }

    static long toStream(Engine engine, Relation query, OutputStream out, String format, Map<String, ?> options) {
        Copy copy = new Copy(engine, query, options);
        try (Lease catalog = engine.lease()) {
            LogicalPlan plan = copy.resolve(format, catalog);
            return Export.write(
                    engine.rows(plan, catalog), copy.writer(format, plan.schema()), Channels.newChannel(out), out);
        } catch (IOException failure) {
            throw FileErrors.writing("the stream", failure);
        } catch (GatunException failure) {
            throw explain(failure);
        }
    }

    /** The options with what the file's name says, where they do not say otherwise. */
    private static Map<String, Object> withDefaults(Map<String, ?> given, String fileName) {
        Map<String, Object> options = new LinkedHashMap<>();
        given.forEach((name, value) -> options.put(name.toLowerCase(Locale.ROOT), value));
        String extension = Formats.extension(fileName);
        options.putIfAbsent("format", PLAIN_TEXT.contains(extension) ? "csv" : extension);
        String format = Formats.canonical(String.valueOf(options.get("format")));
        if (TextCodec.ofName(fileName) != TextCodec.NONE) {
            options.putIfAbsent("compression", TextCodec.ofName(fileName).name());
        }
        boolean tabs = extension.equals("tsv") || "tsv".equalsIgnoreCase(String.valueOf(options.get("format")));
        if (tabs
                && format.equals("csv")
                && Stream.of("delim", "sep", "delimiter").noneMatch(options::containsKey)) {
            options.put("delimiter", "\t");
        }
        return options;
    }

    private long write(Path target, boolean isFolder) throws IOException {
        String format = options.text("format").orElseThrow();
        List<String> partitionBy = options.texts("partition_by").orElse(List.of());
        boolean keepKeys = options.flag("write_partition_columns").orElse(false);
        Folder.Mode mode = mode();
        boolean perThread = options.flag("per_thread_output").orElse(false);
        if (!isFolder && partitionBy.isEmpty() && !perThread) {
            if (mode == Folder.Mode.APPEND) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "APPEND adds a file to a folder, and " + target + " is not one");
            }
            return toFile(target, format);
        }
        try (Holdings.Hold hold = engine.holdings().hold();
                Lease catalog = engine.lease()) {
            // Before the query is planned, since that may read what an unfinished write left here.
            Folder folder = hold.open(() -> Folder.begin(target, mode));
            LogicalPlan plan = resolve(format, catalog);
            Receipt receipt = receipt(plan, target).orElse(null);
            OptionalLong killed = receipt == null ? OptionalLong.empty() : folder.finishKilled(receipt);
            if (killed.isPresent()) {
                return killed.getAsLong();
            }
            long rows;
            if (partitionBy.isEmpty()) {
                WriteFormat<?> writer = writer(format, plan.schema());
                try (SeekableByteChannel file = folder.addData("", writer.extension())) {
                    rows = Export.write(engine.rows(plan, catalog), writer, file, () -> {});
                }
            } else {
                Partitioning parts = Partitioning.of(plan, partitionBy, keepKeys);
                try (PartitionedExport<?> export =
                        new PartitionedExport<>(writer(format, parts.data()), parts.keys(), folder)) {
                    rows = export.write(engine.rows(parts.plan(), catalog), parts.data(), engine.tempDirectory());
                }
            }
            folder.commit(receipt, rows);
            return rows;
        }
    }

    /** Only files have versions that another process can compare. */
    private Optional<Receipt> receipt(LogicalPlan plan, Path folder) {
        List<TableSource> tables = new ArrayList<>();
        LogicalPlan _ = Scans.replace(plan, table -> {
            tables.add(table);
            return table;
        });
        return tables.stream().allMatch(Dataset.class::isInstance)
                ? Receipt.of(
                        this::statement,
                        tables.stream().map(Dataset.class::cast).toList(),
                        folder)
                : Optional.empty();
    }

    /** The same wherever in a script it stands. */
    private String statement() {
        return query.toString().replaceAll("Position\\[line=\\d+, column=\\d+]", "") + " " + options + engine.zone();
    }

    private long toFile(Path file, String format) throws IOException {
        try (Lease catalog = engine.lease()) {
            LogicalPlan plan = resolve(format, catalog);
            WriteFormat<?> writer = writer(format, plan.schema());
            try (Holdings.Hold hold = engine.holdings().hold()) {
                Replacement replacement = hold.open(() -> Replacement.begin(file));
                long rows = Export.write(engine.rows(plan, catalog), writer, replacement.channel(), () -> {});
                replacement.commit();
                return rows;
            }
        }
    }

    /** A format of flat text gets nested values as their text. */
    private LogicalPlan resolve(String format, Lease catalog) {
        LogicalPlan plan = engine.resolve(query, catalog);
        if (!FLAT_FORMATS.contains(Formats.canonical(format))) {
            return plan;
        }
        TypeRules rules = new TypeRules(engine.zone(), Instant.now());
        List<Expression> columns = Plans.columns(plan).stream()
                .map(column -> column.type() instanceof NestedType ? rules.cast(column, PrimitiveType.VARCHAR) : column)
                .toList();
        return new LogicalPlan.Project(plan, columns, plan.schema().names());
    }

    private Folder.Mode mode() {
        List<Folder.Mode> given = Stream.of(Folder.Mode.OVERWRITE, Folder.Mode.OVERWRITE_OR_IGNORE, Folder.Mode.APPEND)
                .filter(mode ->
                        options.flag(mode.name().toLowerCase(Locale.ROOT)).orElse(false))
                .toList();
        if (given.size() > 1) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, given.get(0) + " cannot go with " + given.get(1));
        }
        return given.isEmpty() ? Folder.Mode.REFUSE : given.getFirst();
    }

    private WriteFormat<?> writer(String format, Schema schema) {
        WriteFormat<?> writer = Formats.writer(format, schema, options);
        options.checkAllKnown(Formats.canonical(format));
        return writer;
    }

    /** An interrupt closes a channel, which then reports only that. */
    private static GatunException explain(GatunException failure) {
        return failure.code() == ErrorCode.IO && Thread.currentThread().isInterrupted()
                ? FileErrors.interrupted()
                : failure;
    }
}
