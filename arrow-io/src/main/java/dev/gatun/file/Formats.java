package dev.gatun.file;

import dev.gatun.arrow.IpcOutput;
import dev.gatun.arrow.ipc.IpcInput;
import dev.gatun.csv.CsvFormat;
import dev.gatun.csv.write.CsvWriter;
import dev.gatun.csv.write.SpreadsheetWriter;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.json.JsonReader;
import dev.gatun.json.JsonWriter;
import dev.gatun.parquet.read.ParquetFormat;
import dev.gatun.parquet.write.ParquetWriter;
import dev.gatun.type.Schema;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Every format, by name and by extension. */
public final class Formats {
    /** Makes a writer of {@code schema}, or refuses a type by name. It asks for all its options before it returns. */
    @FunctionalInterface
    public interface WriterFactory {
        WriteFormat<?> create(Schema schema, Options options);
    }

    /** Each makes a reader, and asks for all its options before it returns. */
    private static final Map<String, Function<Options, ReadFormat>> READERS = new TreeMap<>();

    private static final Map<String, WriterFactory> WRITERS = new TreeMap<>();

    private static final Map<String, String> BY_EXTENSION = Map.ofEntries(
            Map.entry("arrow", "arrow"),
            Map.entry("arrows", "arrows"),
            Map.entry("feather", "arrow"),
            Map.entry("ipc", "arrow"),
            Map.entry("parquet", "parquet"),
            Map.entry("parq", "parquet"),
            Map.entry("pq", "parquet"),
            Map.entry("csv", "csv"),
            Map.entry("tsv", "csv"),
            Map.entry("json", "json"),
            Map.entry("jsonl", "json"),
            Map.entry("ndjson", "json"));

    static {
        READERS.put("arrow", _ -> new IpcInput());
        READERS.put("arrows", _ -> new IpcInput());
        READERS.put("parquet", ParquetFormat::new);
        READERS.put("csv", CsvFormat::new);
        READERS.put("json", JsonReader::new);

        WRITERS.put("arrow", (schema, options) -> new IpcOutput(schema, options, false));
        WRITERS.put("arrows", (schema, options) -> new IpcOutput(schema, options, true));
        WRITERS.put("parquet", ParquetWriter::new);
        WRITERS.put("csv", CsvWriter::new);
        WRITERS.put("spreadsheet", SpreadsheetWriter::new);
        WRITERS.put("json", JsonWriter::new);
    }

    private Formats() {}

    public static ReadFormat reader(String format, Options options) {
        return find(READERS, format).apply(options);
    }

    public static WriteFormat<?> writer(String format, Schema schema, Options options) {
        return find(WRITERS, format).create(schema, options);
    }

    /** The name of the format that goes by this name or extension. */
    public static String canonical(String format) {
        String name = format.toLowerCase(Locale.ROOT);
        return BY_EXTENSION.getOrDefault(name, name);
    }

    /** The format that a file's name shows, in any case and before a last {@code .gz} or {@code .zst}. */
    public static Optional<String> ofName(String fileName) {
        return Optional.ofNullable(BY_EXTENSION.get(extension(fileName)));
    }

    /** In lower case, and not counting that of a {@link TextCodec}. */
    public static String extension(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        if (TextCodec.ofName(name) != TextCodec.NONE) {
            name = name.substring(0, name.lastIndexOf('.'));
        }
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    private static <T> T find(Map<String, T> known, String format) {
        T found = known.get(canonical(format));
        if (found == null) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "the format \"" + format + "\" is not supported. Use " + String.join(", ", known.keySet()));
        }
        return found;
    }
}
