package dev.gatun;

import dev.gatun.arrow.IpcWriter;
import dev.gatun.arrow.ipc.Compression;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.syntax.Relation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Writes a query's rows in Arrow's IPC formats. Each method returns the number of rows. */
final class Copy {
    private Copy() {}

    /** The COPY statement, with its options by lower-case name. */
    static long run(Engine engine, Relation query, Path file, Map<String, String> options) {
        for (String option : options.keySet()) {
            if (!option.equals("format") && !option.equals("compression")) {
                throw unsupported("option", option, "FORMAT or COMPRESSION");
            }
        }
        String format = options.getOrDefault("format", extension(file)).toLowerCase(Locale.ROOT);
        boolean stream = switch (format) {
            case "arrow", "feather", "ipc" -> false;
            case "arrows" -> true;
            default -> throw unsupported("format", format, "a name that ends in .arrow or .arrows, or FORMAT arrow");
        };
        String codec = options.getOrDefault("compression", "none").toLowerCase(Locale.ROOT);
        Compression compression = switch (codec) {
            case "none", "uncompressed" -> Compression.NONE;
            case "lz4" -> Compression.LZ4;
            case "zstd" -> Compression.ZSTD;
            default -> throw unsupported("compression", codec, "none, lz4 or zstd");
        };
        return toFile(engine, query, file, stream, compression);
    }

    static long toFile(Engine engine, Relation query, Path file) {
        return toFile(engine, query, file, extension(file).equalsIgnoreCase("arrows"), Compression.NONE);
    }

    static long toStream(Engine engine, Relation relation, OutputStream out) {
        try (Query query = engine.start(relation);
                IpcWriter writer = IpcWriter.stream(Channels.newChannel(out), query.schema())) {
            long rows = query.forEach(block -> {
                writer.write(block);
                flush(out);
            });
            writer.finish();
            flush(out);
            return rows;
        } catch (GatunException failure) {
            throw explain(failure);
        }
    }

    private static long toFile(Engine engine, Relation relation, Path file, boolean stream, Compression compression) {
        try (Replacement replacement = Replacement.begin(file, engine.holdings());
                Query query = engine.start(relation);
                IpcWriter writer = stream
                        ? IpcWriter.stream(replacement.open(), query.schema(), compression)
                        : IpcWriter.file(replacement.open(), query.schema(), compression)) {
            long rows = query.forEach(writer::write);
            writer.finish();
            replacement.commit();
            return rows;
        } catch (GatunException failure) {
            engine.holdings().checkOpen();
            throw explain(failure);
        }
    }

    private static void flush(OutputStream out) {
        try {
            out.flush();
        } catch (IOException failure) {
            throw GatunException.from(failure);
        }
    }

    /** An interrupt closes a channel, which then reports only that. */
    private static GatunException explain(GatunException failure) {
        return failure.code() == ErrorCode.IO && Thread.currentThread().isInterrupted()
                ? new GatunException(
                        ErrorCode.CANCELLED, "the query was cancelled: its thread was interrupted", failure)
                : failure;
    }

    private static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static GatunException unsupported(String kind, String name, String instead) {
        return new GatunException(
                ErrorCode.UNSUPPORTED, "the COPY " + kind + " \"" + name + "\" is not supported. Use " + instead);
    }
}
