package dev.gatun.differential;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.gatun.Gatun;
import dev.gatun.Store;
import dev.gatun.differential.TableReader.Encodings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;

/** A way for a table to reach the engine. */
enum Form {
    ROOT,
    COPIED_ROOT,
    SLICE,
    READER,
    /** Good for one scan. */
    STREAM,
    IPC_FILE,
    IPC_STREAM,
    CSV,
    JSON,
    LOADED,
    /** Loaded in parts, at times with an index, and with rows between them that are deleted again. */
    INSERTED;

    /** Text has fewer units of time. */
    static final List<Form> KEEPING_TYPES =
            Stream.of(values()).filter(form -> form != CSV && form != JSON).toList();

    private static final List<Form> ARROW = List.of(ROOT, COPIED_ROOT, SLICE, READER, IPC_FILE, IPC_STREAM);

    private static final int MOST_BATCHES = 40;
    /** Arrow's LZ4 writer takes seconds for a megabyte. */
    private static final int MOST_LZ4_ROWS = 300;

    /** Returns the statements that must still run before the table has all its rows. */
    List<String> register(Gatun engine, String name, Table table, Dice dice, BufferAllocator allocator, Path folder)
            throws IOException {
        int usual = table.rows() / dice.size(MOST_BATCHES) + 1;
        IntSupplier batchRows = () -> dice.percent(20) ? dice.below(3) : dice.between(1, 2 * usual);
        Encodings encodings =
                this == IPC_FILE || dice.percent(40) ? Encodings.FIXED_DICTIONARIES : Encodings.CHANGING_DICTIONARIES;
        switch (this) {
            case ROOT, COPIED_ROOT, SLICE -> registerRoot(engine, name, table, dice, allocator);
            case READER -> engine.register(name, new TableReader(table, encodings, batchRows, dice, allocator));
            case STREAM ->
                engine.register(name, engine.stream(new TableReader(table, encodings, batchRows, dice, allocator)));
            case IPC_FILE, IPC_STREAM -> {
                CodecType codec = dice.oneOf(
                        CodecType.NO_COMPRESSION,
                        CodecType.NO_COMPRESSION,
                        CodecType.ZSTD,
                        table.rows() <= MOST_LZ4_ROWS ? CodecType.LZ4_FRAME : CodecType.ZSTD);
                Path file = Files.createTempFile(folder, name, ".arrow");
                try (TableReader reader = new TableReader(table, encodings, batchRows, dice, allocator)) {
                    write(reader, file, codec);
                }
                engine.register(name, file);
            }
            case CSV, JSON -> {
                ROOT.register(engine, sourceOf(name), table, dice, allocator, folder);
                registerText(engine, name, table, folder);
            }
            case LOADED, INSERTED -> {
                dice.pick(ARROW).register(engine, sourceOf(name), table, dice, allocator, folder);
                List<String> inserts = load(engine, name, table, dice);
                return this == LOADED ? inserts : withChanges(inserts, name, table, dice);
            }
        }
        return List.of();
    }

    /** The name of the Arrow rows that a table is loaded from. */
    static String sourceOf(String name) {
        return name + "_source";
    }

    private void registerText(Gatun engine, String name, Table table, Path folder) {
        List<String> written = new ArrayList<>();
        List<String> read = new ArrayList<>();
        for (Table.Data column : table.columns()) {
            boolean typed = column.type().kind() != Kind.NULL;
            written.add("%s::%s AS %1$s"
                    .formatted(column.name(), typed ? column.type().sql() : "INTEGER"));
            read.add((typed ? "" : "NULL AS ") + column.name());
        }
        String rows = "SELECT " + String.join(", ", written) + " FROM " + sourceOf(name);
        String file = Store.valueOf(name()).keep(engine, rows, name + "-" + UUID.randomUUID(), folder);
        engine.register(name, engine.sql("SELECT " + String.join(", ", read) + " FROM " + file));
    }

    private List<String> load(Gatun engine, String name, Table table, Dice dice) {
        List<Integer> starts =
                dice.several(1, 4, () -> this == LOADED ? table.rows() : dice.below(table.rows() + 1)).stream()
                        .sorted()
                        .distinct()
                        .toList();
        String select = " SELECT * FROM " + sourceOf(name) + " WHERE id ";
        engine.sql("CREATE TABLE " + name + " AS" + select + "< " + starts.getFirst());
        return IntStream.range(0, this == LOADED ? 0 : starts.size())
                .mapToObj(part -> "INSERT INTO %s%s>= %d AND id < %d"
                        .formatted(
                                name,
                                select,
                                starts.get(part),
                                part + 1 < starts.size() ? starts.get(part + 1) : table.rows()))
                .toList();
    }

    private static List<String> withChanges(List<String> inserts, String name, Table table, Dice dice) {
        List<String> statements = new ArrayList<>(inserts);
        if (dice.percent(60)) {
            String decoys = "INSERT INTO %s SELECT * REPLACE (-1 - id AS id) FROM %s WHERE id %% %d = 0"
                    .formatted(name, sourceOf(name), dice.size(40));
            statements.add(dice.below(statements.size() + 1), decoys);
            statements.add("DELETE FROM " + name + " WHERE id < 0");
        }
        if (dice.percent(60)) {
            List<Term> keys = dice.shuffled(table.named(name).columns()).subList(0, dice.between(1, 2));
            statements.add(
                    dice.below(statements.size() + 1),
                    "CREATE INDEX %s_index ON %1$s (%s)".formatted(name, Term.list(keys)));
        }
        return statements;
    }

    private void registerRoot(Gatun engine, String name, Table table, Dice dice, BufferAllocator allocator)
            throws IOException {
        int before = this == SLICE ? dice.below(Math.min(table.rows(), 100) + 1) : 0;
        List<Table.Data> columns = new ArrayList<>();
        for (Table.Data column : table.columns()) {
            List<byte[]> values = new ArrayList<>(column.values().reversed().subList(0, before));
            values.addAll(column.values());
            columns.add(new Table.Data(column.name(), column.type(), values));
        }
        Table padded = new Table(before + table.rows(), columns);
        try (TableReader reader =
                new TableReader(padded, Encodings.FIXED_DICTIONARIES, padded::rows, dice, allocator)) {
            reader.loadNextBatch();
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            if (this == COPIED_ROOT) {
                engine.registerCopy(name, root, reader);
            } else if (before == 0) {
                engine.register(name, root, reader);
            } else {
                try (VectorSchemaRoot slice = root.slice(before)) {
                    engine.register(name, slice, reader);
                }
            }
        }
    }

    private void write(TableReader reader, Path file, CodecType codec) throws IOException {
        VectorSchemaRoot root = reader.getVectorSchemaRoot();
        CompressionCodec.Factory codecs = codec == CodecType.NO_COMPRESSION
                ? NoCompressionCodec.Factory.INSTANCE
                : CommonsCompressionFactory.INSTANCE;
        try (FileChannel out = FileChannel.open(file, WRITE);
                ArrowWriter writer = this == IPC_FILE
                        ? new ArrowFileWriter(root, reader, out, null, IpcOption.DEFAULT, codecs, codec, Optional.of(1))
                        : new ArrowStreamWriter(root, reader, out, IpcOption.DEFAULT, codecs, codec, Optional.of(1))) {
            while (reader.loadNextBatch()) {
                writer.writeBatch();
            }
        }
    }
}
