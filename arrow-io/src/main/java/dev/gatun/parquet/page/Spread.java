package dev.gatun.parquet.page;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Moves between values that lie one after another, as a page has them, and values at their rows. */
final class Spread {
    private Spread() {}

    /** The values of {@code dense} at the selected rows, in order. The others are undefined. */
    static FlatColumn over(Selection places, FlatColumn dense, Scratch scratch) {
        Layout layout = dense.layout();
        Buffer data = scratch.allocate(layout.bytes(places.size()));
        long from = dense.address();
        long rows = places.rows();
        int count = places.count();
        long to = data.address();
        switch (layout.width()) {
            case 0 -> {
                for (int i = 0; i < count; i++) {
                    Bits.put(to, Selection.row(rows, i), Bits.bit(from, i));
                }
            }
            case 16 -> {
                for (int i = 0; i < count; i++) {
                    long place = to + 16L * Selection.row(rows, i);
                    Raw.putLong(place, Raw.getLong(from + 16L * i));
                    Raw.putLong(place + 8, Raw.getLong(from + 16L * i + 8));
                }
            }
            default -> scatter(layout.width(), from, rows, count, to);
        }
        return new FlatColumn(dense.type(), layout, places.size(), data, null, dense.strings());
    }

    private static void scatter(long width, long from, long rows, int count, long to) {
        for (int i = 0; i < count; i++) {
            long value = Raw.getLong(from + width * i);
            // Rows ascend, so what a whole word spills lands on rows that are undefined or yet to be written.
            Raw.putLong(to + width * Selection.row(rows, i), value);
        }
    }

    /** As {@link #over}, with nulls in the other rows. */
    static Column withNulls(Selection present, Column dense, Scratch scratch) {
        if (dense instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries)) {
            return new DictionaryColumn(over(present, codes, scratch).withValidity(present.bitmap()), entries);
        }
        return over(present, (FlatColumn) dense, scratch).withValidity(present.bitmap());
    }

    /** Of the rows in {@code present}, renumbered from 0, those that are also {@code wanted}. */
    static Selection among(Selection present, Selection wanted, Scratch scratch) {
        if (wanted.isAll()) {
            return Selection.all(present.count(), scratch);
        }
        Buffer bits = scratch.allocate(Bits.bytes(present.count()));
        long to = bits.address();
        long word = 0;
        int filled = 0;
        for (int start = 0; start < present.size(); start += Long.SIZE) {
            long mask = present.word(start);
            long part = Long.compress(wanted.word(start), mask);
            word |= part << filled;
            int total = filled + Long.bitCount(mask);
            if (total >= Long.SIZE) {
                Raw.putLong(to, word);
                to += Long.BYTES;
                word = part >>> 1 >>> (63 - filled);
            }
            filled = total & 63;
        }
        Raw.putLong(to, word);
        return Selection.of(bits, present.count(), scratch);
    }
}
