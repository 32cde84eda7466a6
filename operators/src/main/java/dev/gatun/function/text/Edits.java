package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;

/** Padding strings, and changing or picking their characters. */
public final class Edits {
    private Edits() {}

    /** Fills or cuts to {@code width} characters. */
    public static void pad(boolean front, long text, int length, int width, long fill, int fillLength, Output out) {
        long missing = (long) width - Utf8.count(text, length);
        if (missing <= 0) {
            out.slice(text, (int) (Utf8.skip(text, text + length, width) - text));
            return;
        }
        int perFill = Utf8.count(fill, fillLength);
        if (perFill == 0) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, (front ? "lpad" : "rpad") + " cannot pad with an empty string");
        }
        long padding = fillLength == 1
                ? missing
                : missing / perFill * fillLength + (Utf8.skip(fill, fill + fillLength, missing % perFill) - fill);
        long start = out.reserve(padding + length);
        long to = front ? start : Utf8.copyPadded(text, start, length);
        if (fillLength == 1) {
            long word = Utf8.repeated(Raw.getByte(fill));
            for (long done = 0; done < padding; done += Long.BYTES) {
                Raw.putLong(to + done, word);
            }
        } else {
            for (long done = 0; done < padding; done += fillLength) {
                Utf8.copyPadded(fill, to + done, (int) Math.min(fillLength, padding - done));
            }
        }
        if (front) {
            Utf8.copyPadded(text, start + padding, length);
        }
        out.commit((int) padding + length);
    }

    /** A negative count stands for the length of {@code with}. */
    public static void overlay(
            long text, int length, long with, int withLength, long position, long count, Output out) {
        long end = text + length;
        long before = Math.clamp(position, -Strings.FAR, Strings.FAR) - 1;
        long head = Utf8.skip(text, end, before);
        long tail = Utf8.skip(
                text, end, before + (count < 0 ? Utf8.count(with, withLength) : Math.min(count, 2 * Strings.FAR)));
        long start = out.reserve((head - text) + withLength + (end - tail));
        long to = Utf8.copyPadded(with, Utf8.copyPadded(text, start, (int) (head - text)), withLength);
        Ascii.commit(start, Utf8.copyPadded(tail, to, (int) (end - tail)), out);
    }

    /** Both ends are included, and a negative one counts from the end. */
    public static void slice(long text, int length, long first, long last, Output out) {
        long after = first < 0 || last < 0 ? Utf8.count(text, length) + 1L : 0;
        long from = Math.max(first < 0 ? after + first : first, 1);
        long to = Math.max(last < 0 ? after + last : last, 0);
        Strings.substring(text, length, from, Math.max(to - from + 1, 0), out);
    }

    public static void characterAt(long text, int length, long position, Output out) {
        Strings.substring(text, length, position, 1, out);
    }

    public static int firstCodePoint(int ifEmpty, long text, int length) {
        return length == 0 ? ifEmpty : Utf8.decode(text, Utf8.next(text, text + length));
    }

    public static long bitLength(long text, int length) {
        return (long) Byte.SIZE * length;
    }

    /** Upper case for the first of each run of letters and digits, and lower case for the rest. */
    public static void capitalize(long text, int length, Output out) {
        long start = out.reserve(length + length / 2L);
        long to = start;
        long end = text + length;
        boolean inWord = false;
        for (long at = text, next; at < end; at = next) {
            next = Utf8.next(at, end);
            int character = Utf8.decode(at, next);
            to = Utf8.encode(to, inWord ? Character.toLowerCase(character) : Character.toTitleCase(character));
            inWord = Character.isLetterOrDigit(character) || (inWord && Unicode.isMark(character));
        }
        Ascii.commit(start, to, out);
    }

    @SuppressWarnings("DoNotCallSuggester")
    public static void raise(long message, int length) {
        throw new GatunException(ErrorCode.INVALID_ARGUMENT, Utf8.string(message, length));
    }
}
