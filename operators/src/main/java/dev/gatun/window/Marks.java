package dev.gatun.window;

import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Some of a block's rows. It takes constant time to count those before a row, or to find one by that count. */
public final class Marks {
    public interface Marker {
        /** The rows to mark from {@code start} up to {@code end}, numbered from {@code start}. */
        Selection mark(int start, int end, Scratch scratch);
    }

    /** For each 32 rows, a long: their bits, and above them the number of marks before them. */
    private long words;

    private long rows;
    private int count;

    public Marks(Block block, Marker marker) {
        int size = block.size();
        int wordCount = size / Integer.SIZE + 1;
        block.once(owner -> words = owner.allocate(8L * (wordCount + 1)).fill(0).address());
        block.eachStretch((start, end, scratch) -> store(start, marker.mark(start, end, scratch)));
        block.once(owner -> {
            addCounts(wordCount);
            rows = owner.allocate(4L * (count + 1)).address();
            Raw.putInt(rows + 4L * count, size);
        });
        block.eachStretch((start, end, _) -> listRows(start, end));
    }

    public int count() {
        return count;
    }

    /** How many marks come before {@code row}, which may be the block's size. */
    public int before(int row) {
        return before(words, row);
    }

    /** As {@link #before(int)}, in any list of such words. */
    public static int before(long words, int row) {
        long word = Raw.getLong(words + 8L * (row >>> 5));
        return (int) (word >>> 32) + Integer.bitCount((int) word & ~(-1 << row));
    }

    public int within(Spans spans, int index) {
        return before(spans.end(index)) - before(spans.start(index));
    }

    /** 1 if the row is marked, or else 0. */
    public int bit(int row) {
        return Raw.getInt(words + 8L * (row >>> 5)) >>> row & 1;
    }

    /** The marked row that has {@code index} before it, or the block's size for {@link #count}. */
    int row(int index) {
        return Raw.getInt(rows + 4L * index);
    }

    /** For each of some rows, the rows from the mark at or before it up to the next. Row 0 must be marked. */
    Spans around(int start, int length, Scratch scratch) {
        Spans spans = Spans.allocate(length, scratch);
        for (int i = 0, next = before(start); i < length; i++) {
            next += bit(start + i);
            spans.set(i, row(next - 1), row(next));
        }
        return spans;
    }

    /** The marks of the 64 rows from {@code start}, a multiple of 64. */
    long word(int start) {
        long at = words + 8L * (start >>> 5);
        return Integer.toUnsignedLong(Raw.getInt(at)) | (long) Raw.getInt(at + 8) << 32;
    }

    private void store(int start, Selection marked) {
        for (int offset = 0; offset < marked.size(); offset += Long.SIZE) {
            long word = marked.word(offset);
            long at = words + 8L * ((start + offset) >>> 5);
            Raw.putInt(at, (int) word);
            Raw.putInt(at + 8, (int) (word >>> 32));
        }
    }

    private void addCounts(int wordCount) {
        int total = 0;
        for (int word = 0; word < wordCount; word++) {
            Raw.putInt(words + 8L * word + 4, total);
            total += Integer.bitCount(Raw.getInt(words + 8L * word));
        }
        count = total;
    }

    private void listRows(int start, int end) {
        long next = rows + 4L * before(start);
        for (int first = start; first < end; first += Long.SIZE) {
            for (long word = word(first); word != 0; word &= word - 1, next += 4) {
                Raw.putInt(next, first + Long.numberOfTrailingZeros(word));
            }
        }
    }
}
