package dev.gatun.syntax;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Errors that say where in the query their cause is. */
public final class Errors {
    private Errors() {}

    public static GatunException at(@Nullable Position position, ErrorCode code, String cause) {
        return new GatunException(code, cause + Position.at(position));
    }

    /** @param advice a sentence, or nothing */
    public static GatunException at(@Nullable Position position, ErrorCode code, String cause, String advice) {
        return at(null, code, cause + Position.at(position) + (advice.isEmpty() ? "" : ". " + advice));
    }

    public static GatunException unsupported(@Nullable Position position, String feature) {
        return at(position, ErrorCode.UNSUPPORTED, feature + " is not supported");
    }

    /** Runs {@code work}, whose errors have no place, and puts them at {@code position}. */
    public static <T> T locating(@Nullable Position position, Supplier<T> work) {
        try {
            return work.get();
        } catch (GatunException failure) {
            if (position == null) {
                throw failure;
            }
            String message = String.valueOf(failure.getMessage());
            int end = endOfFirstSentence(message);
            throw new GatunException(
                    failure.code(),
                    message.substring(0, end) + Position.at(position) + message.substring(end),
                    failure);
        }
    }

    private static int endOfFirstSentence(String message) {
        boolean quoted = false;
        for (int index = 0; index < message.length(); index++) {
            quoted ^= message.charAt(index) == '"';
            if (!quoted && message.startsWith(". ", index)) {
                return index;
            }
        }
        return message.endsWith(".") ? message.length() - 1 : message.length();
    }
}
