package dev.gatun;

import static dev.gatun.SavedColumns.quoted;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.export.Replacement;
import dev.gatun.file.FileErrors;
import dev.gatun.file.InputFile;
import dev.gatun.memory.Scratch;
import dev.gatun.sql.SqlParser;
import dev.gatun.sql.SqlText;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.table.Index;
import dev.gatun.table.MemoryTable;
import dev.gatun.table.TableVersion;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A folder with a Parquet file for each table, and a script that makes the tables and views again. Each export's files
 * have names of their own, so replacing the script is the one step that commits it.
 */
record SavedDatabase(Engine engine, Path folder) {
    private static final String SCRIPT = "schema.sql";
    private static final String FIRST_LINE = "-- Gatun database, format 1\n";
    private static final Pattern DATA_FILE = Pattern.compile("\\w*-\\p{XDigit}{16}-\\d+\\.parquet");
    private static final int LONGEST_STEM = 60;

    void save() {
        List<Path> files = new ArrayList<>();
        try (Lease catalog = engine.lease()) {
            List<Path> earlier = dataFiles();
            Files.createDirectories(folder);
            String script = writeTables(catalog, files);
            files.addAll(earlier);
            try (Replacement replacement = Replacement.begin(folder.resolve(SCRIPT))) {
                ByteBuffer bytes = StandardCharsets.UTF_8.encode(script);
                while (bytes.hasRemaining()) {
                    replacement.channel().write(bytes);
                }
                replacement.commit();
            }
        } catch (IOException failure) {
            throw FileErrors.writing(InputFile.name(folder), failure);
        } finally {
            removeUnnamed(files);
        }
    }

    /** Makes all the tables and views, or none. */
    void load() {
        try (Scratch holder = new Scratch(engine.memory())) {
            Map<String, Tables.Entry> made = new LinkedHashMap<>();
            for (SqlText text : statements()) {
                Tables.Entry entry = run(text, made, holder);
                made.put(Tables.key(entry.name()), entry);
                engine.tables().mayCreate(entry.name(), entry.view(), Statement.WhenTaken.FAIL, null);
            }
            engine.tables().create(List.copyOf(made.values()), Statement.WhenTaken.FAIL, null);
        }
    }

    private String writeTables(Lease catalog, List<Path> written) throws IOException {
        Map<Tables.Entry, TableVersion> tables = new LinkedHashMap<>();
        StringBuilder views = new StringBuilder();
        for (Tables.Entry entry : catalog.entries()) {
            if (entry.relation() instanceof Relation.Source(MemoryTable table) && !entry.view()) {
                tables.put(entry, catalog.versionOf(table));
            } else if (entry.definition() != null) {
                views.append(ended(entry.definition()));
            } else {
                engine.notice("EXPORT DATABASE leaves out \"" + entry.name() + "\", which no CREATE statement made");
            }
        }
        catalog.settle();
        String mark = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        StringBuilder script = new StringBuilder(FIRST_LINE);
        for (Map.Entry<Tables.Entry, TableVersion> table : tables.entrySet()) {
            String stem = table.getKey().name().replaceAll("\\W", "_");
            String file = "%s-%s-%d.parquet"
                    .formatted(stem.substring(0, Math.min(stem.length(), LONGEST_STEM)), mark, written.size());
            written.add(folder.resolve(file));
            Relation rows = new SavedColumns(engine)
                    .toFile(
                            table.getKey().name(),
                            new Relation.Source(table.getValue()),
                            table.getValue().schema());
            Copy.toPath(engine, rows, written.getLast(), false, Map.of());
            force(written.getLast());
            script.append(loading(table.getKey(), table.getValue().schema(), file))
                    .append(indexing((MemoryTable) table.getKey().data()));
        }
        return script.append(views).toString();
    }

    private static String loading(Tables.Entry table, Schema schema, String file) {
        String name = quoted(table.name());
        return table.definition() == null
                ? "CREATE TABLE " + name + " AS " + SavedColumns.selection(schema) + "FROM '" + file + "';\n"
                : ended(table.definition()) + "COPY " + name + " FROM '" + file + "';\n";
    }

    private static String indexing(MemoryTable table) {
        StringBuilder statements = new StringBuilder();
        for (Index index : table.indexes().created()) {
            String columns = index.columns().stream()
                    .map(column -> quoted(table.schema().field(column).name()))
                    .collect(Collectors.joining(", "));
            statements.append(
                    "CREATE INDEX %s ON %s (%s);\n".formatted(quoted(index.name()), quoted(table.toString()), columns));
        }
        return statements.toString();
    }

    /** The statement may end in a comment. */
    private static String ended(String statement) {
        return statement.strip() + (statement.contains("--") ? "\n;\n" : ";\n");
    }

    private Tables.Entry run(SqlText text, Map<String, Tables.Entry> made, Scratch holder) {
        Statement statement = SqlParser.parse(text);
        Loads loads = engine.loads();
        return switch (statement) {
            case Statement.CreateView view -> Tables.Entry.of(view, text.text());
            case Statement.CreateTable create ->
                Tables.Entry.of(create.name(), holder.hold(loads.emptyTable(create)), text.text());
            case Statement.CreateTableAs create -> {
                Relation rows = new SavedColumns(engine).fromFile(rows(statement), create.query());
                yield Tables.Entry.of(create.name(), holder.hold(loads.toTable(create.name(), rows)), null);
            }
            case Statement.CopyFrom copy -> {
                Statement.Insert insert =
                        new Statement.Insert(copy.table(), List.of(), false, rows(copy), copy.position());
                yield change(made.get(Tables.key(copy.table())), table -> loads.insert(insert, table));
            }
            case Statement.CreateIndex index ->
                change(made.get(Tables.key(index.table())), table -> new IndexStatements(engine).create(index, table));
            default -> throw foreign("holds a statement that EXPORT DATABASE does not write");
        };
    }

    private Tables.Entry change(Tables.@Nullable Entry entry, Consumer<MemoryTable> change) {
        if (entry == null || !(entry.data() instanceof MemoryTable table)) {
            throw foreign("changes a table that it has not made");
        }
        change.accept(table);
        return entry;
    }

    private Relation rows(Statement statement) {
        Path file = dataFile(statement).orElseThrow(() -> foreign("names a file that is not one of its own"));
        return new Relation.File(
                new FileSpec(List.of(file), "parquet", Map.of("hive_partitioning", false)), "files", null);
    }

    private List<Path> dataFiles() {
        if (Files.notExists(folder.resolve(SCRIPT))) {
            return List.of();
        }
        return statements().stream()
                .flatMap(text -> dataFile(SqlParser.parse(text)).stream())
                .toList();
    }

    private Optional<Path> dataFile(Statement statement) {
        FileSpec files = statement instanceof Statement.CopyFrom copy ? copy.files() : null;
        if (statement instanceof Statement.CreateTableAs create) {
            Relation source = create.query();
            while (source instanceof Relation.Step step) {
                source = step.input();
            }
            files = source instanceof Relation.File file ? file.files() : null;
        }
        return Optional.ofNullable(files)
                .map(spec -> spec.locations().getFirst().toString())
                .filter(DATA_FILE.asMatchPredicate())
                .map(folder::resolve);
    }

    private List<SqlText> statements() {
        try {
            String script = Files.readString(folder.resolve(SCRIPT));
            if (!script.startsWith(FIRST_LINE)) {
                throw foreign("was not written by EXPORT DATABASE, or by a later version's");
            }
            return SqlParser.split(script.substring(FIRST_LINE.length()));
        } catch (IOException failure) {
            throw FileErrors.reading(InputFile.name(folder.resolve(SCRIPT)), failure);
        }
    }

    /** Or a power cut could leave the new script without its files, and the old files gone. */
    private static void force(Path file) throws IOException {
        if (InputFile.isLocal(file)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(false);
            }
        }
    }

    /** Goes by the script that is there now, since a replacement that failed may still have taken place. */
    private void removeUnnamed(List<Path> files) {
        try {
            Set<Path> named = files.isEmpty() ? Set.of() : Set.copyOf(dataFiles());
            files.stream().filter(file -> !named.contains(file)).forEach(this::remove);
        } catch (GatunException failure) {
            engine.notice("EXPORT DATABASE may have left files that are not needed: " + failure.getMessage());
        }
    }

    private void remove(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException failure) {
            engine.notice(file + " is no longer needed, and could not be removed: " + failure);
        }
    }

    private GatunException foreign(String problem) {
        return new GatunException(ErrorCode.INVALID_DATA, InputFile.name(folder.resolve(SCRIPT)) + " " + problem);
    }
}
