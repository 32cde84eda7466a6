package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.file.FileScan;
import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanRequest;
import dev.gatun.file.Split;
import dev.gatun.parquet.SchemaNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Goes through a file's row groups, leaves out what filters rule out, and cuts the rest into splits. */
final class ParquetScan implements FileScan {
    /** Where a split ends inside a page, two workers may decompress that page, so splits are as large as they can be. */
    private static final int LEAST_SPLIT_ROWS = 1 << 16;

    private static final int MOST_SPLIT_ROWS = 1 << 20;
    private static final long MOST_SPLIT_BYTES = 32 << 20;

    private final ParquetTable table;
    private final RangeReader file;
    private final ScanRequest request;
    private final List<SchemaNode> columns;
    private int nextGroup;
    private long rowsBefore;
    private @Nullable OpenGroup group;
    private List<GroupFilter> filters = List.of();
    private long nextRow;

    ParquetScan(ParquetTable table, RangeReader file, ScanRequest request) {
        this.table = table;
        this.file = file;
        this.request = request;
        this.columns = request.columns().stream().map(table::column).toList();
    }

    @Override
    public @Nullable Split next() {
        while (group != null || openNextGroup()) {
            request.context().checkAlive();
            OpenGroup open = requireNonNull(group);
            long start = nextRow;
            if (start == open.rows() || !filters.stream().allMatch(GroupFilter::passesStatistics)) {
                close();
                continue;
            }
            int count = (int) Math.min(splitRows(open), open.rows() - start);
            nextRow += count;
            if (count < open.rows()) {
                open.share();
            }
            if (start == 0 && !filters.stream().allMatch(GroupFilter::passesBloomFilter)) {
                close();
                continue;
            }
            BitSet rows = new BitSet(count);
            rows.set(0, count);
            filters.forEach(filter -> filter.clearPages(start, rows));
            if (!rows.isEmpty()) {
                return new ParquetSplit(
                        open, columns, start, rows, request.context().batchRows());
            }
        }
        return null;
    }

    @Override
    public void close() {
        if (group != null) {
            group.release();
            group = null;
        }
    }

    private boolean openNextGroup() {
        if (nextGroup == table.groups().size()) {
            return false;
        }
        RowGroup metadata = table.groups().get(nextGroup);
        OpenGroup open = new OpenGroup(file, metadata, nextGroup++, rowsBefore, columns, request.context());
        group = open;
        rowsBefore += metadata.num_rows;
        nextRow = 0;
        filters = new ArrayList<>();
        for (ScanRequest.Filter filter : request.filters()) {
            if (columns.get(filter.column()) instanceof SchemaNode.Leaf leaf) {
                filters.add(new GroupFilter(filter.range(), open.chunk(leaf), table.zones(leaf), metadata));
            }
        }
        return true;
    }

    /** The same for all splits of a group, so that the last is not left with a few rows. */
    private long splitRows(OpenGroup open) {
        int threads = request.context().threads();
        long share = threads == 1 ? MOST_SPLIT_ROWS : table.rows() / (2L * threads);
        long most = Math.min(Math.clamp(share, LEAST_SPLIT_ROWS, MOST_SPLIT_ROWS), open.rowsIn(MOST_SPLIT_BYTES));
        return Math.ceilDiv(open.rows(), Math.ceilDiv(open.rows(), most));
    }
}
