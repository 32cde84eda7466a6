package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanContext;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import dev.gatun.parquet.SchemaNode;
import dev.gatun.parquet.Thrift;
import dev.gatun.parquet.page.PageDictionary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One leaf of one row group, with what its readers share: the dictionary, and where pages start. Thread-safe. */
final class Chunk implements AutoCloseable {
    @FunctionalInterface
    interface Reading<T> {
        T get() throws IOException;
    }

    private final RangeReader file;
    private final ColumnChunk stored;
    private final long rows;
    private final int groupNumber;
    private final SchemaNode.Leaf leaf;
    private final boolean isNested;
    private final ScanContext context;
    private final Scratch memory;
    /** The offset of a page, by how many rows begin before it. From the offset index, or as cursors find them. */
    private final ConcurrentSkipListMap<Long, Long> landmarks = new ConcurrentSkipListMap<>();

    private volatile @Nullable SharedPages sharedPages;
    private volatile @Nullable List<PageLocation> locations;
    private @Nullable PageDictionary dictionary;

    Chunk(
            RangeReader file,
            RowGroup group,
            int groupNumber,
            SchemaNode.Leaf leaf,
            boolean isNested,
            ScanContext context) {
        this.file = file;
        this.stored = group.columns.get(leaf.index());
        this.rows = group.num_rows;
        this.groupNumber = groupNumber;
        this.leaf = leaf;
        this.isNested = isNested;
        this.context = context;
        this.memory = new Scratch(context.memory());
        if (stored.isSetCrypto_metadata()) {
            throw failure(new GatunException(ErrorCode.UNSUPPORTED, "it is encrypted, which is not supported"));
        }
        if (stored.isSetFile_path() && !stored.file_path.isEmpty()) {
            throw failure(new GatunException(ErrorCode.UNSUPPORTED, "it lies in another file, which is not supported"));
        }
        if (!stored.isSetMeta_data() || metadata().type != leaf.element().type) {
            throw failure(Corrupt.data("the footer is corrupt: it does not give the chunk the schema's type"));
        }
        if (start() < 0 || size() < 0 || size() > file.size() - start()) {
            throw failure(Corrupt.data("the footer is corrupt: %d bytes at offset %d lie outside the file's %d"
                    .formatted(size(), start(), file.size())));
        }
    }

    RangeReader file() {
        return file;
    }

    MemoryPool pool() {
        return context.memory();
    }

    SchemaNode.Leaf leaf() {
        return leaf;
    }

    /** Whether it is part of a list or a struct, which is built from its levels. */
    boolean isNested() {
        return isNested;
    }

    long rows() {
        return rows;
    }

    ColumnMetaData metadata() {
        return stored.meta_data;
    }

    /** Writers mark the lack of a dictionary by 0, and some put the data's offset on the dictionary. */
    long start() {
        long dictionaryPage = metadata().dictionary_page_offset;
        long dataPage = metadata().data_page_offset;
        return dictionaryPage > 0 && (dictionaryPage < dataPage || dataPage == 0) ? dictionaryPage : dataPage;
    }

    long size() {
        return metadata().total_compressed_size;
    }

    /** No page starts here or later. One may end later, as early writers left a header out of the size. */
    long end() {
        return start() + size();
    }

    /** An estimate. Entries of lists count for themselves, since a few bytes can encode any number of them. */
    double decodedBytes() {
        double entries = leaf.repetition() > 0 ? 16.0 * (double) Math.max(0, metadata().num_values) : 0;
        return Math.max(entries, (double) metadata().total_uncompressed_size);
    }

    void checkAlive() {
        context.checkAlive();
    }

    void share() {
        if (sharedPages == null) {
            sharedPages = new SharedPages();
        }
    }

    /** The decompressed page at {@code offset}, held by {@code holder}. Splits that need it at one time share it. */
    Buffer page(long offset, Reading<Buffer> load, Scratch holder) throws IOException {
        SharedPages shared = sharedPages;
        return shared == null ? holder.hold(load.get()) : shared.get(offset, load, holder);
    }

    void notePage(long rowsBefore, long offset) {
        if (sharedPages != null) {
            landmarks.putIfAbsent(rowsBefore, offset);
        }
    }

    /** The last known page that {@code row} does not begin before. */
    Map.@Nullable Entry<Long, Long> landmark(long row) {
        return landmarks.floorEntry(row);
    }

    boolean hasPageIndex() {
        return stored.isSetColumn_index_offset() && stored.isSetOffset_index_offset();
    }

    /** Reads the offset index, whose pages become landmarks. Empty if there is none. */
    synchronized List<PageLocation> locations() throws IOException {
        List<PageLocation> pages = locations;
        if (pages == null) {
            pages = stored.isSetOffset_index_offset() ? readLocations() : List.of();
            pages.forEach(page -> landmarks.putIfAbsent(page.first_row_index, page.offset));
            locations = pages;
        }
        return pages;
    }

    /** Whether an offset index has been read, which also promises that no row spans pages. */
    boolean isIndexed() {
        List<PageLocation> pages = locations;
        return pages != null && !pages.isEmpty();
    }

    /** Of an indexed chunk: where the first page starts that has no row before {@code row}. */
    long offsetFrom(long row) {
        Map.Entry<Long, Long> page = landmarks.ceilingEntry(row);
        return page == null ? end() : page.getValue();
    }

    ColumnIndex columnIndex() throws IOException {
        byte[] bytes = file.readBytes(stored.column_index_offset, stored.column_index_length);
        ColumnIndex index = Thrift.read(new ColumnIndex(), bytes, "the column index");
        int pages = locations().size();
        if (index.null_pages.size() != pages || index.min_values.size() != pages || index.max_values.size() != pages) {
            throw Corrupt.data("the column index is corrupt: it does not have the " + pages + " pages of the chunk");
        }
        return index;
    }

    /** Reads it through {@code pages}, unless that has been done. Null if the first page is not a dictionary. */
    synchronized @Nullable PageDictionary dictionary(PageReader pages) throws IOException {
        if (dictionary == null && leaf.values().form() != LeafType.Form.NONE) {
            PageReader.Page first = pages.at(start());
            PageHeader header = first.header();
            if (header.type == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header()) {
                Buffer page = memory.hold(pages.decompress(first));
                dictionary = new PageDictionary(leaf.values(), page, header.dictionary_page_header.num_values, memory);
            }
        }
        return dictionary;
    }

    /** Runs {@code reading}, and names this chunk in what it throws. */
    <T> T naming(Reading<T> reading) {
        try {
            return reading.get();
        } catch (IOException | UncheckedIOException | GatunException failure) {
            throw failure(GatunException.from(failure));
        }
    }

    GatunException failure(GatunException cause) {
        return switch (cause.code()) {
            case CANCELLED, TIMEOUT, CLOSED -> cause;
            default ->
                new GatunException(
                        cause.code(),
                        "%s: column \"%s\", row group %d: %s"
                                .formatted(file.file(), leaf.path(), groupNumber, cause.getMessage()),
                        cause);
        };
    }

    @Override
    public synchronized void close() {
        memory.close();
    }

    private List<PageLocation> readLocations() throws IOException {
        byte[] bytes = file.readBytes(stored.offset_index_offset, stored.offset_index_length);
        List<PageLocation> pages =
                requireNonNull(Thrift.read(new OffsetIndex(), bytes, "the offset index").page_locations);
        boolean valid = !pages.isEmpty() && pages.getFirst().first_row_index == 0;
        long row = 0;
        long offset = start();
        for (PageLocation page : pages) {
            valid &= page.first_row_index >= row && page.offset >= offset && page.offset < end();
            row = page.first_row_index;
            offset = page.offset + 1;
        }
        if (!valid || row > rows) {
            throw Corrupt.data("the offset index is corrupt: its pages do not follow one another in the chunk");
        }
        return pages;
    }
}
