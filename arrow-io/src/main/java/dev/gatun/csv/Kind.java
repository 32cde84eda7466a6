package dev.gatun.csv;

import dev.gatun.csv.value.Cursor;
import dev.gatun.csv.value.MomentText;
import dev.gatun.csv.value.NumberText;

/** What a value looks like, roughly. */
enum Kind {
    EMPTY,
    TEXT,
    NUMBER,
    MOMENT,
    BOOLEAN;

    boolean isTyped() {
        return this != EMPTY && this != TEXT;
    }

    static Kind of(Cell cell, CsvOptions options, NumberText number, MomentText moment) {
        if (cell.length == 0 || cell.isOneOf(options.nullTexts)) {
            return EMPTY;
        }
        if (number.read(cell.address, cell.length, '.') || number.read(cell.address, cell.length, ',')) {
            return NUMBER;
        }
        if (options.readMoment(cell.address, cell.length, moment)) {
            return MOMENT;
        }
        return isBoolean(cell.address, cell.length, moment) ? BOOLEAN : TEXT;
    }

    static boolean isBoolean(long text, int length, Cursor in) {
        in.start(text, length);
        return in.takeLast("true") || in.takeLast("false");
    }

    /** As the endless dates are written. */
    static boolean isInfinity(long text, int length, Cursor in) {
        in.start(text, length);
        return in.takeLast("infinity") || in.takeLast("-infinity");
    }
}
