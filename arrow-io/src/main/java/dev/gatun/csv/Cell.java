package dev.gatun.csv;

import dev.gatun.csv.block.Dialect;
import dev.gatun.csv.block.Tokens;
import dev.gatun.csv.value.Words;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One field's value, without its quotes and escapes. An instance is reused from field to field. */
final class Cell {
    private static final short NO_BREAK_SPACE = (short) 0xA0C2;
    private static final int SHOWN_CHARACTERS = 60;

    long address;
    int length;
    boolean quoted;
    /** Whether it begins with a quote that does not enclose it, as in {@code "Big" Bob}. It is then all text. */
    boolean misquoted;

    private final Dialect dialect;
    private final Heap heap;

    /** @param heap takes the values that have escapes */
    Cell(Dialect dialect, Heap heap) {
        this.dialect = dialect;
        this.heap = heap;
    }

    /** Whether a field that begins and ends with these bytes, from 0 to 255, is sure to be its own value. */
    static boolean isPlain(int first, int last, int quote) {
        return first > ' ' && last > ' ' && first != quote && first != 0xC2 && last != 0xA0;
    }

    /** Spaces around the quotes are dropped. Those of a value without quotes are kept. */
    Cell read(Tokens tokens, int field) {
        long start = tokens.text().address() + tokens.start(field);
        int whole = tokens.end(field) - tokens.start(field);
        address = start;
        length = whole;
        trim();
        boolean opens = length > 0 && Raw.getByte(address) == dialect.quote();
        quoted = opens && length > 1 && Raw.getByte(address + length - 1) == dialect.quote() && unquote();
        misquoted = opens && !quoted;
        if (!quoted) {
            address = start;
            length = whole;
        }
        return this;
    }

    Cell trim() {
        for (int step; (step = spaceAt(address, address)) > 0; length -= step) {
            address += step;
        }
        for (int step; (step = spaceAt(address + length - 1, address + length - 2)) > 0; ) {
            length -= step;
        }
        return this;
    }

    boolean isOneOf(List<byte[]> words) {
        for (byte[] word : words) {
            int same = 0;
            while (length == word.length && same < length && word[same] == Raw.getByte(address + same)) {
                same++;
            }
            if (same == length && same == word.length) {
                return true;
            }
        }
        return false;
    }

    String text() {
        return new String(Raw.getBytes(address, length), StandardCharsets.UTF_8);
    }

    /** Short, and on one line, for a message. */
    static String shown(String text) {
        String start = text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
        return start.replaceAll("\\p{Cntrl}", " ");
    }

    private int spaceAt(long narrow, long wide) {
        if (length > 0 && (Raw.getByte(narrow) == ' ' || Raw.getByte(narrow) == '\t')) {
            return 1;
        }
        return length > 1 && Raw.getShort(wide) == NO_BREAK_SPACE ? 2 : 0;
    }

    private boolean unquote() {
        long from = address + 1;
        int inner = length - 2;
        if (Words.indexOf(from, inner, dialect.quote()) == inner
                && (dialect.escape() == dialect.quote() || Words.indexOf(from, inner, dialect.escape()) == inner)) {
            address = from;
            length = inner;
            return true;
        }
        long copy = heap.reserve(inner);
        int size = 0;
        for (int at = 0; at < inner; at++) {
            byte character = Raw.getByte(from + at);
            int next = at + 1 < inner ? Raw.getByte(from + at + 1) : -1;
            boolean special = character == dialect.quote() || character == dialect.escape();
            if (special && (next == dialect.quote() || next == character)) {
                character = Raw.getByte(from + ++at);
            } else if (character == dialect.quote()) {
                return false;
            }
            Raw.putByte(copy + size++, character);
        }
        heap.commit(size);
        address = copy;
        length = size;
        return true;
    }
}
