package dev.gatun.cli;

import dev.gatun.Gatun;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that set up an engine. */
final class EngineOptions {
    @Option(
            names = "--table",
            paramLabel = "NAME=PATH",
            description = "Name a file, folder or pattern. May be repeated.")
    List<String> tables = new ArrayList<>();

    @Option(names = "--threads", paramLabel = "N", description = "Threads that work on a query. Default: all cores.")
    @Nullable
    Integer threads;

    @Option(names = "--memory-limit", paramLabel = "SIZE", description = "The most native memory, such as 512MB.")
    @Nullable
    String memoryLimit;

    @Option(names = "--temp-dir", paramLabel = "DIR", description = "The folder for temporary data.")
    @Nullable
    Path tempDirectory;

    @Option(names = "--timeout", paramLabel = "TIME", description = "The most time per statement: 500ms, 30s, 5m, 1h.")
    @Nullable
    String timeout;

    Gatun open(PrintWriter errors) {
        Gatun.Builder builder = Gatun.builder().onNotice(notice -> errors.println("Notice: " + notice));
        if (threads != null) {
            builder.threads(threads);
        }
        if (memoryLimit != null) {
            builder.memoryLimit(memoryLimit);
        }
        if (tempDirectory != null) {
            builder.tempDirectory(tempDirectory);
        }
        if (timeout != null) {
            builder.timeout(parseTimeout(timeout));
        }
        return builder.open();
    }

    void registerTables(Gatun db) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String table : tables) {
            String[] parts = table.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
                throw invalid("--table takes NAME=PATH, not \"" + table + "\"");
            }
            if (!names.add(parts[0])) {
                throw invalid("--table names \"" + parts[0] + "\" twice");
            }
            db.register(parts[0], parts[1]);
        }
    }

    static GatunException invalid(String message) {
        return new GatunException(ErrorCode.INVALID_ARGUMENT, message);
    }

    private static Duration parseTimeout(String text) {
        Matcher parts =
                Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|h)").matcher(text);
        if (!parts.matches()) {
            throw invalid("--timeout takes a time such as 500ms, 30s, 5m or 1h, not \"" + text + "\"");
        }
        TimeUnit unit = switch (parts.group(2)) {
            case "ms" -> TimeUnit.MILLISECONDS;
            case "s" -> TimeUnit.SECONDS;
            case "m" -> TimeUnit.MINUTES;
            default -> TimeUnit.HOURS;
        };
        return Duration.ofNanos(Math.round(Double.parseDouble(parts.group(1)) * unit.toNanos(1)));
    }
}
