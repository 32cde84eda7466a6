package dev.gatun.parquet.read;

import dev.gatun.scan.ValueRange;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One filter applied to one row group. Each question takes the filter's range anew, since that may have tightened. */
final class GroupFilter {
    private final Supplier<ValueRange> range;
    private final Chunk chunk;
    private final Zones zones;
    private final Zone whole;
    private @Nullable ColumnIndex index;

    GroupFilter(Supplier<ValueRange> range, Chunk chunk, Zones zones, RowGroup group) {
        this.range = range;
        this.chunk = chunk;
        this.zones = zones;
        this.whole = zones.ofChunk(group);
    }

    /** Reads nothing. */
    boolean passesStatistics() {
        return whole.meets(range.get());
    }

    boolean passesBloomFilter() {
        ValueRange now = range.get();
        return (now.nulls() && whole.hasNulls()) || !chunk.naming(() -> BloomProbe.rulesOut(chunk, now));
    }

    /** Clears the rows of pages that are ruled out, from a set whose bit 0 is the row {@code start}. */
    void clearPages(long start, BitSet rows) {
        ValueRange now = range.get();
        if (!chunk.hasPageIndex() || whole.isWithin(now)) {
            return;
        }
        List<PageLocation> pages = chunk.naming(chunk::locations);
        if (index == null) {
            index = chunk.naming(chunk::columnIndex);
        }
        long end = start + rows.length();
        int found = Collections.binarySearch(
                pages, new PageLocation(0, 0, start), Comparator.comparingLong(page -> page.first_row_index));
        for (int page = found >= 0 ? found : -found - 2; page < pages.size(); page++) {
            long first = pages.get(page).first_row_index;
            long after = page + 1 < pages.size() ? pages.get(page + 1).first_row_index : chunk.rows();
            if (first >= end) {
                break;
            }
            if (!zones.ofPage(index, page, after - first).meets(now)) {
                rows.clear((int) (Math.max(first, start) - start), (int) (Math.min(after, end) - start));
            }
        }
    }
}
