package dev.gatun.parquet.write;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import org.apache.parquet.format.Encoding;

/** Numbers of 4 or 8 bytes: as codes if the first page shows that those pay, or else as deltas, or else plain. */
final class NumberValues implements PageValues {
    /** With so many values to an entry in one page, a whole chunk is sure to repay its dictionary. */
    private static final int CLEAR_REPEATS = 5;

    private final Layout layout;
    private final int width;
    private final Bytes values;
    private final NumberDictionary dictionary;
    private boolean coding = true;
    private int usedEntries;
    private int size;

    NumberValues(Layout layout, MemoryPool pool) {
        this.layout = layout;
        this.width = layout.width();
        this.values = new Bytes(pool);
        this.dictionary = new NumberDictionary(layout, pool);
    }

    @Override
    public int add(Column column, int start, int count, boolean mayStop, Scratch scratch) {
        values.put(((FlatColumn) column).address(start), layout.bytes(count));
        size += count;
        return count;
    }

    @Override
    public Bounds bounds() {
        return Bounds.ofNumbers(layout, values.address(), size);
    }

    @Override
    public Encoding drain(Bytes page) {
        Encoding encoding = size == 0 ? Encoding.PLAIN : write(page);
        values.truncate(0);
        size = 0;
        return encoding;
    }

    private Encoding write(Bytes page) {
        // The codes borrow the room after the values.
        long codes = coding ? values.reserve(4L * size) : 0;
        coding = coding && dictionary.encode(values.address(), size, codes);
        if (!coding || (usedEntries == 0 && dictionary.size() > size / CLEAR_REPEATS)) {
            long start = page.size();
            Encoding encoding = writeUncoded(page);
            coding = coding
                    && layout.bytes(dictionary.size()) + Hybrid.codeBytes(size, dictionary.size())
                            < page.size() - start;
            if (!coding) {
                if (usedEntries == 0) {
                    dictionary.close();
                }
                return encoding;
            }
            page.truncate(start);
        }
        usedEntries = dictionary.size();
        Hybrid.writeCodes(codes, size, usedEntries, page);
        return Encoding.RLE_DICTIONARY;
    }

    private Encoding writeUncoded(Bytes page) {
        long start = page.size();
        if (layout != Layout.F32 && layout != Layout.F64) {
            Deltas.write(values.address(), size, width, page);
            // Plain values are quicker to read, and compress better.
            if (page.size() - start < values.size() * 3 / 4) {
                return Encoding.DELTA_BINARY_PACKED;
            }
            page.truncate(start);
        }
        page.put(values.address(), values.size());
        return Encoding.PLAIN;
    }

    @Override
    public int writeDictionary(Bytes page) {
        if (usedEntries > 0) {
            page.put(dictionary.entries(), layout.bytes(usedEntries));
        }
        return usedEntries;
    }

    @Override
    public void close() {
        values.close();
        dictionary.close();
    }
}
