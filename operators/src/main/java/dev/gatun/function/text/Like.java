package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Matches LIKE patterns, in which {@code %} is any text and {@code _} is one character. */
public final class Like {
    /** In an escaped pattern, what makes the next byte stand for itself. */
    public static final byte ESCAPE = '\\';

    /**
     * The lengths of the literal pieces between the {@code %} signs of a pattern without {@code _}. The first and last
     * are tied to the ends of the text, and may be empty.
     */
    public record Pieces(int[] lengths) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Pieces that && Arrays.equals(lengths, that.lengths);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(lengths);
        }

        @Override
        public String toString() {
            return Arrays.toString(lengths);
        }
    }

    private Like() {}

    /** {@code literals} holds the pieces, one after another. */
    public static boolean matchesPieces(Pieces pieces, long text, int length, long literals, int literalsLength) {
        int[] lengths = pieces.lengths();
        int at = lengths[0];
        int last = lengths[lengths.length - 1];
        int limit = length - last;
        if (length < literalsLength
                || !Memory.equal(text, literals, at)
                || !Memory.equal(text + limit, literals + literalsLength - last, last)) {
            return false;
        }
        long piece = literals + at;
        for (int index = 1; index < lengths.length - 1; index++) {
            int found = Strings.indexOf(text + at, limit - at, piece, lengths[index]);
            if (found < 0) {
                return false;
            }
            at += found + lengths[index];
            piece += lengths[index];
        }
        return true;
    }

    /** Any pattern. Only the latest {@code %} is ever retried, so the time is at most the product of the lengths. */
    public static boolean matches(boolean escaped, long text, int length, long pattern, int patternLength) {
        long end = text + length;
        long patternEnd = pattern + patternLength;
        long at = text;
        long next = pattern;
        long retryText = 0;
        long retryPattern = 0;
        while (at < end) {
            if (next < patternEnd) {
                byte wanted = Raw.getByte(next++);
                if (wanted == '%') {
                    if (next == patternEnd) {
                        return true;
                    }
                    retryText = at;
                    retryPattern = next;
                    continue;
                }
                if (wanted == '_') {
                    at = Utf8.next(at, end);
                    continue;
                }
                if (escaped && wanted == ESCAPE && next < patternEnd) {
                    wanted = Raw.getByte(next++);
                }
                if (wanted == Raw.getByte(at++)) {
                    continue;
                }
            }
            if (retryPattern == 0) {
                return false;
            }
            retryText = Utf8.next(retryText, end);
            at = retryText;
            next = retryPattern;
        }
        while (next < patternEnd && Raw.getByte(next) == '%') {
            next++;
        }
        return next == patternEnd;
    }

    /** Rewrites a pattern that has its own escape character, or none if that is empty, to use {@link #ESCAPE}. */
    public static void withStandardEscape(long pattern, int length, long escape, int escapeLength, Output out) {
        if (Utf8.count(escape, escapeLength) > 1) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the ESCAPE of LIKE must be one character, or empty");
        }
        long start = out.reserve(2L * length);
        long to = start;
        for (int at = 0; at < length; at++) {
            boolean quoted = escapeLength > 0 && Strings.startsWith(pattern + at, length - at, escape, escapeLength);
            at += quoted ? escapeLength : 0;
            if (at == length) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "a LIKE pattern must not end with its escape character");
            }
            byte next = Raw.getByte(pattern + at);
            if (next == ESCAPE || (quoted && (next == '%' || next == '_'))) {
                Raw.putByte(to++, ESCAPE);
            }
            Raw.putByte(to++, next);
        }
        out.commit((int) (to - start));
    }
}
