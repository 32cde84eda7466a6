package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;

/** Measuring, searching, cutting and joining strings. Positions count characters, from 1. */
public final class Strings {
    /** Past the end of any string, and far from overflow. */
    static final long FAR = 1L << 40;

    private static final int SEARCHED_BY_WORDS = 64;
    private static final int SPARE_BYTES = 1024;

    private Strings() {}

    public static long length(long text, int length) {
        return Utf8.count(text, length);
    }

    public static long byteLength(long text, int length) {
        return length;
    }

    public static boolean contains(long text, int length, long word, int wordLength) {
        return indexOf(text, length, word, wordLength) >= 0;
    }

    public static boolean startsWith(long text, int length, long word, int wordLength) {
        return length >= wordLength && Memory.equal(text, word, wordLength);
    }

    public static boolean endsWith(long text, int length, long word, int wordLength) {
        return length >= wordLength && Memory.equal(text + length - wordLength, word, wordLength);
    }

    public static long position(long text, int length, long word, int wordLength) {
        int found = indexOf(text, length, word, wordLength);
        return found < 0 ? 0 : Utf8.count(text, found) + 1L;
    }

    /** A negative start counts from the end, and a negative count takes what is before the start. */
    public static void substring(long text, int length, long start, long count, Output out) {
        long anchor = start >= 0 ? Math.min(start, FAR) - 1 : Utf8.count(text, length) + Math.max(start, -FAR);
        long other = anchor + Math.clamp(count, -2 * FAR, 2 * FAR);
        long first = Math.max(Math.min(anchor, other), 0);
        long characters = Math.max(anchor, other) - first;
        long end = text + length;
        long from = Utf8.skip(text, end, first);
        out.slice(from, (int) ((characters >= length ? end : Utf8.skip(from, end, characters)) - from));
    }

    public static void substringToEnd(long text, int length, long start, Output out) {
        substring(text, length, start, Long.MAX_VALUE, out);
    }

    /** With a negative count, all but that many at the end. */
    public static void left(long text, int length, long count, Output out) {
        substring(text, length, 1, count >= 0 ? count : Math.max(Utf8.count(text, length) + count, 0), out);
    }

    /** With a negative count, all but that many at the start. */
    public static void right(long text, int length, long count, Output out) {
        long skipped = count >= 0 ? Math.max(Utf8.count(text, length) - count, 0) : -Math.max(count, -FAR);
        substringToEnd(text, length, skipped + 1, out);
    }

    /** Removes Unicode's space separators, which tabs and line ends are not. */
    public static void trimSpaces(boolean front, boolean back, long text, int length, Output out) {
        trim(front, back, text, length, 0, -1, out);
    }

    /** Removes the characters of {@code set}, or spaces if its length is negative. */
    public static void trim(boolean front, boolean back, long text, int length, long set, int setLength, Output out) {
        long start = text;
        long end = text + length;
        while (front && start < end) {
            long next = Utf8.next(start, end);
            if (!isIn(start, next, set, setLength)) {
                break;
            }
            start = next;
        }
        while (back && start < end) {
            long previous = Utf8.previous(start, end);
            if (!isIn(previous, end, set, setLength)) {
                break;
            }
            end = previous;
        }
        out.slice(start, (int) (end - start));
    }

    /** Maps one character to one, whatever the language and the neighbours. */
    public static void changeCase(boolean upper, long text, int length, Output out) {
        // A character of two bytes may map to one of three.
        long start = out.reserve(length + length / 2L);
        long to = start;
        long end = text + length;
        int firstLetter = upper ? 'a' : 'A';
        long at = text;
        while (at < end) {
            int size = (int) Math.min(end - at, Long.BYTES);
            long word = size == Long.BYTES ? Raw.getLong(at) : Utf8.tail(text, length);
            if (!Utf8.isAscii(word)) {
                break;
            }
            long letters =
                    (word + Utf8.repeated(0x80 - firstLetter)) & ~(word + Utf8.repeated(0x80 - firstLetter - 26));
            Raw.putLong(to, word ^ ((letters & Utf8.repeated(0x80)) >>> 2));
            at += size;
            to += size;
        }
        while (at < end) {
            int ascii = Raw.getByte(at);
            if (ascii >= 0) {
                Raw.putByte(to++, (byte) (Integer.compareUnsigned(ascii - firstLetter, 26) < 0 ? ascii ^ 0x20 : ascii));
                at++;
            } else {
                long next = Utf8.next(at, end);
                int character = Utf8.decode(at, next);
                to = Utf8.encode(to, upper ? toUpper(character) : Character.toLowerCase(character));
                at = next;
            }
        }
        out.commit((int) (to - start));
    }

    public static void concat(long left, int leftLength, long right, int rightLength, Output out) {
        long start = out.reserve((long) leftLength + rightLength);
        Utf8.copyPadded(right, Utf8.copyPadded(left, start, leftLength), rightLength);
        out.commit(leftLength + rightLength);
    }

    public static void repeat(long text, int length, long times, Output out) {
        long size = length * Math.clamp(times, 0, 1L << 32);
        if (size > Integer.MAX_VALUE) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "repeat would make a string that is past the 2 GB limit");
        }
        long start = out.reserve(size);
        Raw.copy(text, start, Math.min(length, size));
        for (long done = length; done < size; done *= 2) {
            Raw.copy(start, start + done, Math.min(done, size - done));
        }
        out.commit((int) size);
    }

    public static void replace(
            long text, int length, long word, int wordLength, long with, int withLength, Output out) {
        int gap = wordLength == 0 ? -1 : indexOf(text, length, word, wordLength);
        if (gap < 0) {
            out.slice(text, length);
            return;
        }
        long growth = Math.max(withLength - wordLength, 0);
        int most = length / wordLength;
        // Counting is a second search, and is worth it only to save much room.
        most = most * growth <= SPARE_BYTES ? most : count(text, length, word, wordLength);
        long start = out.reserve(length + most * growth);
        long to = start;
        int at = 0;
        for (; most > 0 && gap >= 0; most--) {
            to = Utf8.copyPadded(with, Utf8.copyPadded(text + at, to, gap), withLength);
            at += gap + wordLength;
            gap = indexOf(text + at, length - at, word, wordLength);
        }
        Utf8.copyPadded(text + at, to, length - at);
        out.commit((int) (to - start) + length - at);
    }

    private static int count(long text, int length, long word, int wordLength) {
        int matches = 0;
        for (int at = 0, gap; (gap = indexOf(text + at, length - at, word, wordLength)) >= 0; matches++) {
            at += gap + wordLength;
        }
        return matches;
    }

    public static void character(int codePoint, Output out) {
        if (!Utf8.isCharacter(codePoint)) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "chr(" + codePoint + "): there is no such character");
        }
        long start = out.reserve(4);
        out.commit((int) (Utf8.encode(start, codePoint) - start));
    }

    /** The offset of the first {@code word}, or -1. */
    public static int indexOf(long text, int length, long word, int wordLength) {
        int starts = length - wordLength + 1;
        if (starts < Long.BYTES || wordLength == 0) {
            return wordLength == 0 ? 0 : indexAmongFew(text, starts, word, wordLength);
        }
        // Eight starts at a time, by their first and last bytes. Most texts are too short to repay a vector.
        long firsts = Utf8.repeated(Raw.getByte(word));
        long lasts = Utf8.repeated(Raw.getByte(word + wordLength - 1));
        for (int next = 0; next != SEARCHED_BY_WORDS; next += Long.BYTES) {
            int start = Math.min(next, starts - Long.BYTES);
            long differences =
                    (Raw.getLong(text + start) ^ firsts) | (Raw.getLong(text + start + wordLength - 1) ^ lasts);
            for (long found = Utf8.zeroBytes(differences); found != 0; found &= found - 1) {
                int at = start + (Long.numberOfTrailingZeros(found) >>> 3);
                if (wordLength <= 2 || Memory.equal(text + at, word, wordLength)) {
                    return at;
                }
            }
            if (next + Long.BYTES >= starts) {
                return -1;
            }
        }
        int found = Kernels.indexOf(text + SEARCHED_BY_WORDS, length - SEARCHED_BY_WORDS, word, wordLength);
        return found < 0 ? -1 : found + SEARCHED_BY_WORDS;
    }

    private static int indexAmongFew(long text, int starts, long word, int wordLength) {
        byte first = Raw.getByte(word);
        for (int at = 0, end = Math.max(starts, 0); at != end; at++) {
            if (Raw.getByte(text + at) == first && (wordLength == 1 || Memory.equal(text + at, word, wordLength))) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isIn(long start, long end, long set, int setLength) {
        return setLength < 0
                ? Character.getType(Utf8.decode(start, end)) == Character.SPACE_SEPARATOR
                : contains(set, setLength, start, (int) (end - start));
    }

    private static int toUpper(int character) {
        return character == 'ß' ? 'ẞ' : Character.toUpperCase(character);
    }
}
