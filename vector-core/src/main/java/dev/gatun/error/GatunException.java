package dev.gatun.error;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A failure of one call or query. The message names the cause for a person, and the engine stays usable. */
public final class GatunException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    public GatunException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public GatunException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    private GatunException(String message) {
        super(message, null, true, false);
        this.code = ErrorCode.CLOSED;
    }

    /** What stops a result that is closed. It is seldom thrown, and a stack trace would cost a small query a sixth of its time. */
    public static GatunException closing(String message) {
        return new GatunException(message);
    }

    /** Returns {@code failure} as users should see it. */
    public static GatunException from(Throwable failure) {
        return switch (failure) {
            case GatunException known -> known;
            case IOException _, UncheckedIOException _ ->
                new GatunException(ErrorCode.IO, String.valueOf(failure.getMessage()), failure);
            case OutOfMemoryError _ ->
                new GatunException(ErrorCode.OUT_OF_MEMORY, "the JVM is out of memory: " + failure, failure);
            case StackOverflowError _ ->
                new GatunException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "the query's expressions build on one another too deeply for the thread's stack",
                        failure);
            // HotSpot's report of a bus error, which a mapped file raises once it has shrunk.
            case InternalError _
            when String.valueOf(failure.getMessage()).contains("unsafe memory access") ->
                new GatunException(ErrorCode.IO, "a file was truncated or lost while it was being read", failure);
            default -> new GatunException(ErrorCode.INTERNAL, "internal error: " + failure, failure);
        };
    }

    public ErrorCode code() {
        return code;
    }
}
