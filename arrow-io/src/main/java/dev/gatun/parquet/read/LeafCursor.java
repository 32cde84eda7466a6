package dev.gatun.parquet.read;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.error.GatunException;
import dev.gatun.file.RangeReader;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.page.DataPage;
import dev.gatun.parquet.page.Stretches;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads ever later rows of one chunk. Outside lists, a page in which no row is wanted is passed unopened. */
final class LeafCursor implements AutoCloseable {
    /** Entries of a list are decoded so many at a time, so that memory is taken only for those that are there. */
    private static final int LIST_STEP = 1 << 18;

    private final Chunk chunk;
    private final PageCursor pages;
    private final boolean isInList;
    /** How many rows begin before the next entry; outside lists, before the next page. */
    private long rowsPassed;

    private @Nullable GatunException failure;

    LeafCursor(Chunk chunk) {
        this.chunk = chunk;
        this.pages = new PageCursor(chunk);
        this.isInList = chunk.leaf().repetition() > 0;
    }

    Chunk chunk() {
        return chunk;
    }

    /** The entries of {@code rows.size()} rows from {@code first}. Outside lists, only the selected are defined. */
    DataPage.Entries read(long first, Selection rows, Scratch scratch) {
        // After a failure the decoders are nowhere in particular.
        if (failure != null) {
            throw failure;
        }
        try {
            return chunk.naming(
                    () -> isInList ? readLists(first, rows.size(), scratch) : readRows(first, rows, scratch));
        } catch (GatunException thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    /** The bytes that reading from row {@code first} up to {@code end} needs, besides any that this call reads. */
    RangeReader.Range bytesOf(long first, long end) {
        if (first == 0 && end == chunk.rows()) {
            return pages.reader().rangeOf(chunk.start(), chunk.end());
        }
        return chunk.naming(() -> {
            chunk.dictionary(pages.reader());
            long last = chunk.locations().isEmpty() ? scout(end) : chunk.offsetFrom(end);
            Map.Entry<Long, Long> landmark = chunk.landmark(first);
            long start = Math.max(pages.unreadOffset(), landmark == null ? 0 : landmark.getValue());
            return pages.reader().rangeOf(Math.min(start, last), last);
        });
    }

    /** Takes over bytes that were read from {@code offset}. */
    void keep(long offset, Buffer bytes) {
        pages.reader().keep(offset, bytes);
    }

    @Override
    public void close() {
        pages.close();
    }

    private DataPage.Entries readRows(long first, Selection rows, Scratch scratch) throws IOException {
        Stretches stretches = new Stretches(chunk.leaf());
        for (int start = 0, count; start < rows.size(); start += count) {
            long row = first + start;
            findPage(row);
            count = (int) Math.min(rows.size() - start, rowsPassed - row);
            Selection part = part(rows, start, count, scratch);
            if (part.isEmpty()) {
                stretches.skip(count);
            } else {
                DataPage page = pages.open();
                page.skip(page.left() - (int) (rowsPassed - row), scratch);
                stretches.add(page.read(part, chunk.isNested(), scratch), part);
            }
        }
        return stretches.join(scratch);
    }

    private static Selection part(Selection rows, int start, int count, Scratch scratch) {
        if (count == rows.size() || rows.isAll()) {
            return count == rows.size() ? rows : Selection.all(count, scratch);
        }
        Buffer bitmap = scratch.allocate(Bits.bytes(count));
        Bits.copy(rows.bitmap().address(), start, bitmap.address(), 0, count);
        return Selection.of(bitmap, count, scratch);
    }

    private void findPage(long row) throws IOException {
        for (boolean far = false; rowsPassed <= row; far = true) {
            jumpToward(row, far);
            int entries = pages.next(rowsPassed);
            rowsPassed += entries;
            if (entries == 0 || rowsPassed > chunk.rows()) {
                throw wrongCount(entries == 0);
            }
        }
    }

    private DataPage.Entries readLists(long first, int count, Scratch scratch) throws IOException {
        Stretches stretches = new Stretches(chunk.leaf());
        passLists(first, null, scratch);
        passLists(first + count, stretches, scratch);
        return stretches.join(scratch);
    }

    /** Goes on to where {@code row} begins. Only its first entry shows that the row before it has ended. */
    private void passLists(long row, @Nullable Stretches kept, Scratch scratch) throws IOException {
        if (kept == null && rowsPassed < row) {
            jumpToward(row, true);
        }
        while (pages.hasEntries() || (!(rowsPassed == row && chunk.isIndexed()) && pages.next(rowsPassed) > 0)) {
            DataPage page = pages.open();
            int entries = page.entriesOfRows(row - rowsPassed);
            rowsPassed += page.rowsCounted();
            if (rowsPassed == 0 && entries > 0) {
                throw Corrupt.data("the first entry continues a list that has not begun");
            }
            take(page, entries, kept, scratch);
            if (page.left() > 0) {
                if (row == chunk.rows()) {
                    throw wrongCount(false);
                }
                return;
            }
        }
        if (rowsPassed < row) {
            throw wrongCount(true);
        }
    }

    private void take(DataPage page, int entries, @Nullable Stretches kept, Scratch scratch) {
        if (kept == null) {
            page.skip(entries, scratch);
            return;
        }
        for (int left = entries; left > 0; left -= LIST_STEP) {
            chunk.checkAlive();
            Selection all = Selection.all(Math.min(left, LIST_STEP), scratch);
            kept.add(page.read(all, true, scratch), all);
        }
    }

    /** @param far whether reading the offset index for this is likely to pay */
    private void jumpToward(long row, boolean far) throws IOException {
        if (far && chunk.file().file().isLocal()) {
            chunk.locations();
        }
        long landed = pages.jumpToward(row);
        rowsPassed = landed < 0 ? rowsPassed : landed;
    }

    /** Where the pages end that rows before {@code end} need. The pages on the way become landmarks. */
    private long scout(long end) throws IOException {
        try (LeafCursor scout = new LeafCursor(chunk);
                Scratch scratch = new Scratch(chunk.pool())) {
            if (isInList) {
                scout.passLists(end, null, scratch);
            } else {
                scout.findPage(end - 1);
            }
            return scout.pages.nextOffset();
        }
    }

    private GatunException wrongCount(boolean fewer) {
        return Corrupt.data(
                "its pages hold %s than the group's %d rows".formatted(fewer ? "fewer" : "more", chunk.rows()));
    }
}
