package dev.gatun.csv;

import dev.gatun.csv.block.Dialect;
import dev.gatun.csv.block.Tokens;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** The records of some tokens that are rows of the table: not blank, and not ragged. */
final class Rows {
    private final Tokens tokens;
    private final Shape shape;
    private final long text;
    /** Ints: the rows' first fields from the front, and the ragged records' numbers from the back. */
    private final Buffer entries;

    private int count;
    private int ragged;
    private int firstEmpty = -1;

    /** Lives as long as the tokens and {@code holder}'s memory. */
    Rows(Tokens tokens, Shape shape, boolean keepEmpty, Scratch holder) {
        this.tokens = tokens;
        this.shape = shape;
        this.text = tokens.text().address();
        this.entries = holder.allocate(4L * tokens.records());
        for (int record = 0; record < tokens.records(); record++) {
            sort(record, keepEmpty);
        }
    }

    Tokens tokens() {
        return tokens;
    }

    int count() {
        return count;
    }

    int field(int row, int column) {
        return Raw.getInt(entries.address() + 4L * row) + column;
    }

    int raggedCount() {
        return ragged;
    }

    int raggedRecord(int index) {
        return Raw.getInt(entries.address() + entries.size() - 4L * (index + 1));
    }

    /** Where the first row of nothing but delimiters was left out, or -1. */
    int firstEmpty() {
        return firstEmpty;
    }

    private void sort(int record, boolean keepEmpty) {
        int first = tokens.firstField(record);
        int next = tokens.firstField(record + 1);
        boolean full = next - first == shape.fields();
        int start = tokens.start(first);
        int end = tokens.start(next);
        if (shape.fields() > 1 && isBlank(start, end)) {
            boolean marked = shape.lineFeeds() && full && Raw.getByte(text + end - 2) == '\r';
            if (!(full && (keepEmpty || marked))) {
                firstEmpty = firstEmpty < 0 && next - first > 1 ? start : firstEmpty;
                return;
            }
        }
        if (shape.width() == shape.fields() ? full : fitsWithSpare(first, next)) {
            Raw.putInt(entries.address() + 4L * count++, first);
        } else {
            Raw.putInt(entries.address() + entries.size() - 4L * ++ragged, record);
        }
    }

    /** A row may leave out the empty fields that others end with, unless it could be short of a value instead. */
    private boolean fitsWithSpare(int first, int next) {
        int spare = first + shape.width();
        return next == spare
                ? !isBlank(tokens.start(spare - 1), tokens.start(spare))
                : next - first == shape.fields() && isBlank(tokens.start(spare), tokens.start(next));
    }

    private boolean isBlank(int start, int end) {
        Dialect dialect = shape.dialect();
        for (int at = start; at < end; at++) {
            int character = Raw.getByte(text + at) & 0xFF;
            if (shape.allQuoted() && character == dialect.quote() && Raw.getByte(text + at + 1) == character) {
                at++;
                if (!dialect.endsField(Raw.getByte(text + at + 1))) {
                    return false;
                }
            } else if (character > ' ' && character != dialect.delimiter()) {
                return false;
            }
        }
        return true;
    }
}
