package dev.gatun.file;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import io.airlift.compress.v3.MalformedInputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipException;

/** Errors that name their file. */
public final class FileErrors {
    private FileErrors() {}

    /** {@code failure} with the file's name in front, unless it has that already or is no fault of the file. */
    public static GatunException reading(String file, Throwable failure) {
        GatunException known = switch (failure) {
            case UncheckedIOException wrapper -> reading(file, requireNonNull(wrapper.getCause()));
            case NoSuchFileException _ -> new GatunException(ErrorCode.NOT_FOUND, "no such file");
            case ClosedByInterruptException _ -> interrupted();
            case ZipException _, EOFException _, MalformedInputException _ ->
                new GatunException(ErrorCode.INVALID_DATA, "corrupt or truncated: " + reason(failure));
            case IOException _ -> new GatunException(ErrorCode.IO, reason(failure));
            default -> GatunException.from(failure);
        };

        String separator = String.valueOf(known.getMessage()).startsWith("line ") ? ", " : ": ";
        return isStop(known) || String.valueOf(known.getMessage()).startsWith(file)
                ? known
                : new GatunException(known.code(), file + separator + known.getMessage(), failure);
    }

    /** Whether it ends the query, rather than tells of a file. */
    public static boolean isStop(GatunException failure) {
        return Set.of(ErrorCode.CANCELLED, ErrorCode.TIMEOUT, ErrorCode.CLOSED).contains(failure.code());
    }

    public static GatunException writing(String file, IOException failure) {
        if (Thread.currentThread().isInterrupted()) {
            // An interrupt closes a channel, which then reports only that.
            return interrupted();
        }
        String reason = failure instanceof NoSuchFileException ? "no such folder" : reason(failure);
        return new GatunException(ErrorCode.IO, "cannot write " + file + ": " + reason, failure);
    }

    public static GatunException interrupted() {
        return new GatunException(ErrorCode.CANCELLED, "the query was cancelled: its thread was interrupted");
    }

    private static String reason(Throwable failure) {
        return switch (failure) {
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException system -> Objects.requireNonNullElse(system.getReason(), system.toString());
            default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        };
    }
}
