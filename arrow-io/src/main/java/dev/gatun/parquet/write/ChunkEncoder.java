package dev.gatun.parquet.write;

import dev.gatun.column.Column;
import dev.gatun.column.Layout;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** Cuts one leaf of one row group into pages, each of whole rows. */
final class ChunkEncoder implements AutoCloseable {
    /** Values and nulls. A page is what a reader can skip. */
    private static final int PAGE_ENTRIES = 1 << 14;

    private final Leaf leaf;
    private final PageStore store;
    private final PageValues values;
    private final PageLevels repetitions;
    private final PageLevels definitions;
    private final ChunkStatistics statistics;
    private final List<EncodedGroup.Page> pages = new ArrayList<>();
    private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
    private long chunkEntries;
    private int entries;
    private int present;
    private int rows;

    ChunkEncoder(Leaf leaf, PageStore store, MemoryPool pool) {
        this.leaf = leaf;
        this.store = store;
        Layout layout = StoredValues.layout(leaf);
        this.values = switch (layout) {
            case BIT -> new BooleanValues(pool);
            case VIEW -> new StringValues(leaf, pool);
            default -> new NumberValues(layout, pool);
        };
        this.repetitions = new PageLevels(leaf.repetition(), pool);
        this.definitions = new PageLevels(leaf.definition(), pool);
        this.statistics = new ChunkStatistics(leaf);
    }

    Leaf leaf() {
        return leaf;
    }

    /** Adds whole rows. {@code dense} has a value for each present entry. */
    void add(Levels levels, Column dense, Scratch scratch) {
        Column stored = dense.size() == 0 ? dense : StoredValues.convert(dense, leaf, scratch);
        for (int start = 0, next = 0; start < levels.count(); ) {
            int end = start + Math.min(levels.count() - start, PAGE_ENTRIES - entries);
            int wanted = levels.present(start, end);
            int taken = wanted == 0 ? 0 : values.add(stored, next, wanted, true, scratch);
            boolean full = taken < wanted;
            int stop = full ? levels.skipPresent(start, taken) : end;
            end = levels.nextRow(stop);
            int restOfRow = levels.present(stop, end);
            if (restOfRow > 0) {
                taken += values.add(stored, next + taken, restOfRow, false, scratch);
            }
            repetitions.add(levels.repetitions(), start, end);
            definitions.add(levels.definitions(), start, end);
            entries += end - start;
            present += taken;
            rows += levels.rows(start, end);
            if (full || entries >= PAGE_ENTRIES) {
                endPage();
            }
            start = end;
            next += taken;
        }
    }

    EncodedGroup.Chunk finish() {
        endPage();
        ColumnMetaData metadata = new ColumnMetaData()
                .setType(leaf.element().type)
                .setPath_in_schema(leaf.path())
                .setCodec(store.codec())
                .setNum_values(chunkEntries)
                .setStatistics(statistics.ofChunk());
        Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
        encodings.addAll(pagesByEncoding.keySet());
        int size = values.writeDictionary(store.draft());
        if (size > 0) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(size, Encoding.PLAIN));
            pages.addFirst(store.store(header, 0, leaf));
            encodings.add(Encoding.PLAIN);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        pagesByEncoding.forEach((encoding, count) ->
                metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count)));
        metadata.setEncodings(List.copyOf(encodings))
                .setTotal_uncompressed_size(
                        pages.stream().mapToLong(EncodedGroup.Page::plainBytes).sum())
                .setTotal_compressed_size(
                        pages.stream().mapToLong(EncodedGroup.Page::storedBytes).sum());
        return new EncodedGroup.Chunk(
                metadata, pages, statistics.ofPages().map(Serialized::of).orElse(new byte[0]));
    }

    private void endPage() {
        if (entries == 0) {
            return;
        }
        Bytes draft = store.draft();
        repetitions.drain(draft);
        definitions.drain(draft);
        statistics.addPage(present == 0 ? null : values.bounds(), entries - present);
        Encoding encoding = values.drain(draft);
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
        pages.add(store.store(header, rows, leaf));
        pagesByEncoding.merge(encoding, 1, Integer::sum);
        chunkEntries += entries;
        entries = 0;
        present = 0;
        rows = 0;
    }

    @Override
    public void close() {
        values.close();
        repetitions.close();
        definitions.close();
    }
}
