package dev.gatun.fuzz;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Jazzer's target: whatever a file holds, reading it gives rows or a {@link GatunException}, and frees its memory. */
public final class ReadAnything {
    private static final long MOST_ROWS = 100_000;
    private static final Gatun ENGINE =
            Gatun.builder().threads(1).memoryLimit("64MB").open();

    private static String extension;
    private static long files;

    private ReadAnything() {}

    public static void fuzzerInitialize(String[] arguments) {
        extension = arguments[0];
    }

    public static void fuzzerTestOneInput(byte[] content) throws IOException {
        Path file = Files.write(Path.of("input" + files++ + "." + extension), content);
        try {
            read(file);
        } finally {
            Files.delete(file);
        }
    }

    static void read(Path file) {
        try {
            DataFrame rows = ENGINE.read(file);
            // A few bytes can rightly hold billions of equal rows.
            drain(rows.limit(MOST_ROWS));
        } catch (GatunException refusal) {
            // That is the right answer to most inputs, unless it only wraps a fault of ours.
            if (refusal.code() == ErrorCode.INTERNAL) {
                throw refusal;
            }
        }
        if (ENGINE.memoryUsed() != 0) {
            throw new AssertionError(ENGINE.memoryUsed() + " bytes are still held");
        }
    }

    /** Turning values into text reads every byte that they point to. */
    private static void drain(DataFrame rows) {
        try (RowCursor cursor = rows.textCursor()) {
            while (cursor.next()) {
                cursor.getString(0);
            }
        }
    }
}
