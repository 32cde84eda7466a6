package dev.gatun.json;

import java.util.Arrays;

/**
 * Whole rows with only white space between them.
 *
 * @param length how many of the bytes count
 * @param offset where they start in the file's text
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
record Block(byte[] bytes, int length, long offset) {
    /**
     * Whether a row starts here for certain, whatever came before: no string holds a line break, and only between
     * rows can an object follow another with no comma.
     */
    static boolean startsRow(byte[] bytes, int index) {
        if (bytes[index] != '{') {
            return false;
        }
        boolean broken = false;
        int before = index - 1;
        for (; before >= 0 && isSpace(bytes[before]); before--) {
            broken |= bytes[before] == '\n' || bytes[before] == '\r';
        }
        return broken && before >= 0 && bytes[before] == '}';
    }

    /** The last index below {@code end} that {@link #startsRow}, or 0. */
    static int lastRowStart(byte[] bytes, int end) {
        int index = Math.max(end - 1, 0);
        while (index > 0 && !startsRow(bytes, index)) {
            index--;
        }
        return index;
    }

    static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\r' || value == '\t';
    }

    /** Turns a byte order mark at the start into spaces, so that offsets stay as they are. */
    static void blankByteOrderMark(byte[] bytes) {
        if (bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF) {
            Arrays.fill(bytes, 0, 3, (byte) ' ');
        }
    }
}
