package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A cursor over one row's text. One instance serves a whole batch, and also holds what has been read. */
public final class Scanner {
    static final int END = -1;

    static final int LONGEST_ZONE_NAME = 64;

    long position;
    long end;

    /** The last exact number. */
    long high;

    long low;

    /** The last date, time of day and offset. */
    long days;

    long nanos;
    int offset;

    private byte[] bytes = new byte[0];
    private byte[] zoneName = new byte[0];
    private @Nullable Zone zone;

    Scanner() {}

    public static Scanner over(long text, int length, Output out) {
        Scanner scanner = out.workspace(Scanner.class, Scanner::new);
        scanner.position = text;
        scanner.end = text + length;
        return scanner;
    }

    /** Over the text without the white space around it. */
    static Scanner trimmed(long text, int length, Output out) {
        return out.workspace(Scanner.class, Scanner::new).trim(text, length);
    }

    Scanner trim(long text, int length) {
        position = text;
        end = text + length;
        skipSpaces();
        while (!atEnd() && isSpace(Raw.getByte(end - 1))) {
            end--;
        }
        return this;
    }

    /** The zone that the next {@code length} bytes name, or null. */
    public @Nullable Zone zoneNamed(int length) {
        if (length > LONGEST_ZONE_NAME) {
            return null;
        }
        boolean same = length == zoneName.length;
        for (int index = 0; same && index < length; index++) {
            same = zoneName[index] == Raw.getByte(position + index);
        }
        if (!same) {
            zoneName = Raw.getBytes(position, length);
            zone = Zone.named(new String(zoneName, StandardCharsets.UTF_8));
        }
        return zone;
    }

    /** An array of at least {@code length} bytes, to be used until the next call. */
    byte[] bytes(int length) {
        if (bytes.length < length) {
            bytes = new byte[length];
        }
        return bytes;
    }

    boolean atEnd() {
        return position >= end;
    }

    int remaining() {
        return (int) (end - position);
    }

    /** The byte that is {@code ahead} of the cursor, a letter in lower case, or {@link #END}. */
    int peek(int ahead) {
        if (position + ahead >= end) {
            return END;
        }
        int next = Raw.getByte(position + ahead) & 0xFF;
        return next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next;
    }

    boolean take(int expected) {
        boolean found = !atEnd() && peek(0) == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** Takes a lower-case word, written in any case. */
    boolean take(String word) {
        for (int index = 0; index < word.length(); index++) {
            if (peek(index) != word.charAt(index)) {
                return false;
            }
        }
        position += word.length();
        return true;
    }

    /** Takes a word if nothing follows it. */
    boolean takeLast(String word) {
        return remaining() == word.length() && take(word);
    }

    /** Takes a sign if there is one, and gives 1 or -1. */
    int sign() {
        return !take('+') && take('-') ? -1 : 1;
    }

    /** Takes a digit and gives its value, or gives -1. */
    int digit() {
        int value = peek(0) - '0';
        if (value < 0 || value > 9) {
            return -1;
        }
        position++;
        return value;
    }

    /** Takes from {@code fewest} to {@code most} digits and gives their value, or gives -1. */
    long number(int fewest, int most) {
        long value = 0;
        long at = position;
        for (long last = Math.clamp(end - at, 0, most) + at; at != last; at++) {
            int digit = Raw.getByte(at) - '0';
            if (digit < 0 || digit > 9) {
                break;
            }
            value = value * 10 + digit;
        }
        long count = at - position;
        position = at;
        return count < fewest ? -1 : value;
    }

    /** Takes the digits after a point, and gives the first nine as billionths. */
    long billionths() {
        long value = 0;
        long weight = Ticks.NANOS_PER_SECOND;
        for (int digit = digit(); digit >= 0; digit = digit()) {
            weight /= 10;
            value += digit * weight;
        }
        return value;
    }

    void skipSpaces() {
        while (isSpace(peek(0))) {
            position++;
        }
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }
}
