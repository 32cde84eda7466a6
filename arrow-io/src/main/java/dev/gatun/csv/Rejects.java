package dev.gatun.csv;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.InputFile;
import dev.gatun.file.ScanContext;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** The CSV file that takes a query's ragged rows. It replaces any earlier one when the scan ends. */
final class Rejects implements AutoCloseable {
    private final Path path;
    private final ScanContext context;
    private final Path draft;
    private final BufferedWriter out;
    private long count;
    private boolean isInput;

    Rejects(Path path, ScanContext context) {
        this.path = path;
        this.context = context;
        this.draft = path.resolveSibling("." + path.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            out = Files.newBufferedWriter(draft, StandardOpenOption.CREATE_NEW);
            out.write("file,line,error,text\n");
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    synchronized void checkIsNot(InputFile file) throws IOException {
        if (file.isLocal() && Files.exists(path) && Files.isSameFile(path, file.path())) {
            isInput = true;
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the option rejects names a file that is being read");
        }
    }

    synchronized void add(InputFile file, long line, String cause, String text) throws IOException {
        out.write(quoted(file.toString()) + "," + line + "," + quoted(cause) + "," + quoted(text) + "\n");
        count++;
    }

    @Override
    public synchronized void close() {
        try {
            try {
                out.close();
                if (!isInput) {
                    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
                }
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw unwritable(failure);
        }
        if (count > 0) {
            context.notice(count + (count == 1 ? " ragged row was" : " ragged rows were") + " written to " + path);
        }
    }

    private GatunException unwritable(IOException failure) {
        return new GatunException(ErrorCode.IO, "cannot write the rejects file " + path + ": " + failure, failure);
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
