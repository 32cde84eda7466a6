package dev.gatun.json;

/** Follows strings and brackets to find where rows end. The rest of the syntax is the parser's to check. */
final class Brackets {
    private enum Place {
        BEFORE,
        AMONG_ROWS,
        AFTER
    }

    private final boolean isArray;
    private Place place;
    private int depth;
    private boolean inString;
    private boolean escaped;
    private boolean malformed;
    private int stray = -1;

    /** @param isArray whether the rows are in an array, whose brackets and commas are then turned into spaces */
    Brackets(boolean isArray) {
        this.isArray = isArray;
        this.place = isArray ? Place.BEFORE : Place.AMONG_ROWS;
    }

    /** Goes on from where the last call stopped, and gives the last index that is between two rows, or 0. */
    int scan(byte[] bytes, int from, int to) {
        int cut = 0;
        for (int index = from; index < to && stray < 0 && !malformed; index++) {
            byte next = bytes[index];
            if (inString) {
                inString = escaped || next != '"';
                escaped = !escaped && next == '\\';
                malformed = next == '\n';
            } else if (depth == 0 && isBetweenRows(next, index)) {
                bytes[index] = ' ';
                cut = index + 1;
            } else if (next == '"') {
                inString = true;
            } else if (next == '{' || next == '[') {
                depth++;
            } else if ((next == '}' || next == ']') && --depth <= 0) {
                malformed = depth < 0;
                cut = index + 1;
            }
        }
        // The parser will say what is wrong.
        return malformed ? to : cut;
    }

    boolean isOpen() {
        return place == Place.AMONG_ROWS;
    }

    boolean isMalformed() {
        return malformed;
    }

    /** The index of text before or after the array, or -1. */
    int stray() {
        return stray;
    }

    private boolean isBetweenRows(byte next, int index) {
        if (Block.isSpace(next)) {
            return true;
        }
        if (place == Place.BEFORE && next == '[') {
            place = Place.AMONG_ROWS;
            return true;
        }
        if (place != Place.AMONG_ROWS) {
            stray = index;
            return false;
        }
        if (isArray && next == ']') {
            place = Place.AFTER;
        }
        return isArray && (next == ',' || next == ']');
    }
}
