package dev.gatun.csv;

import dev.gatun.csv.block.Dialect;
import dev.gatun.csv.block.Lines;
import dev.gatun.csv.block.Tokens;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** The records of some tokens that are rows of the table: not blank, not comments, and not ragged. */
final class Rows {
    private final Tokens tokens;
    private final Shape shape;
    private final long text;
    /** Ints: the rows' first fields from the front, and the ragged records' numbers from the back. */
    private final Buffer entries;

    /** Ints: how many fields each row has, if rows may be short. */
    private final @Nullable Buffer widths;

    private boolean hasShortRow;
    private int runawayComment = -1;
    private int count;
    private int ragged;
    private int firstEmpty = -1;

    /** Lives as long as the tokens and {@code holder}'s memory. */
    Rows(Tokens tokens, Shape shape, CsvOptions options, Scratch holder) {
        this.tokens = tokens;
        this.shape = shape;
        this.text = tokens.text().address();
        this.entries = holder.allocate(4L * tokens.records());
        this.widths = options.padsShortRows ? holder.allocate(4L * tokens.records()) : null;
        for (int record = 0; record < tokens.records(); record++) {
            if (options.comment != Dialect.NONE && options.isComment(tokens, record)) {
                checkComment(record);
            } else {
                sort(record, options.keepEmptyRows);
            }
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

    boolean hasShortRow() {
        return hasShortRow;
    }

    /** Whether the row reaches the column. If not, it has no {@link #field} there. */
    boolean has(int row, int column) {
        return widths == null || column < Raw.getInt(widths.address() + 4L * row);
    }

    /** Where the first comment starts in which a quote has taken in the lines below, or -1. */
    int runawayComment() {
        return runawayComment;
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

    private void checkComment(int record) {
        int start = tokens.start(tokens.firstField(record));
        if (runawayComment < 0 && Lines.count(tokens.text(), start, tokens.start(tokens.firstField(record + 1))) > 1) {
            runawayComment = start;
        }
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
        boolean padded = widths != null && next - first <= shape.width();
        if (padded || (shape.width() == shape.fields() ? full : fitsWithSpare(first, next))) {
            if (widths != null) {
                Raw.putInt(widths.address() + 4L * count, next - first);
                hasShortRow |= next - first < shape.width();
            }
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
