package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.page.DataPage;
import dev.gatun.parquet.page.PageDictionary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place among a chunk's data pages, which only moves forward. It decompresses a page only if asked to open it. */
final class PageCursor implements AutoCloseable {
    private final Chunk chunk;
    private final PageReader reader;
    private final Scratch pageMemory;
    private long nextOffset;
    private PageReader.@Nullable Page current;
    private @Nullable DataPage open;

    PageCursor(Chunk chunk) {
        this.chunk = chunk;
        this.reader = new PageReader(chunk);
        this.pageMemory = new Scratch(chunk.pool());
        this.nextOffset = chunk.start();
    }

    PageReader reader() {
        return reader;
    }

    /** Of the present page if that has yet to be read, or else of what follows it. */
    long unreadOffset() {
        return current != null && open == null ? current.offset() : nextOffset;
    }

    long nextOffset() {
        return nextOffset;
    }

    /** Moves ahead to just before the last page known to start at or before {@code row}, and gives its first row, or -1. */
    long jumpToward(long row) {
        Map.Entry<Long, Long> landmark = chunk.landmark(row);
        if (landmark == null || landmark.getValue() < nextOffset) {
            return -1;
        }
        leavePage();
        nextOffset = landmark.getValue();
        return landmark.getKey();
    }

    /** Moves to the next page with entries and returns how many, or 0 at the chunk's end. */
    int next(long rowsBefore) throws IOException {
        leavePage();
        while (nextOffset < chunk.end()) {
            PageReader.Page page = reader.at(nextOffset);
            nextOffset = page.end();
            int entries = DataPage.entries(page.header());
            if (entries > 0) {
                chunk.notePage(rowsBefore, page.offset());
                current = page;
                return entries;
            }
        }
        return 0;
    }

    /** Whether there is a present page with entries left. */
    boolean hasEntries() {
        return current != null && (open == null || open.left() > 0);
    }

    DataPage open() throws IOException {
        if (open == null) {
            PageReader.Page page = requireNonNull(current);
            Buffer bytes = chunk.page(page.offset(), () -> reader.decompress(page), pageMemory);
            open = new DataPage(chunk.leaf(), page.header(), bytes, this::dictionary, pageMemory);
        }
        return open;
    }

    @Override
    public void close() {
        pageMemory.close();
        reader.close();
    }

    private void leavePage() {
        current = null;
        open = null;
        pageMemory.reset();
    }

    private PageDictionary dictionary() {
        try {
            PageDictionary dictionary = chunk.dictionary(reader);
            if (dictionary == null) {
                throw Corrupt.data("a page refers to a dictionary, and the chunk has none");
            }
            return dictionary;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
