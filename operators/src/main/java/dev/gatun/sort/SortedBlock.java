package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;

/** Some whole partitions of a sort, to be put in order in whole columns. Its parts may be filled by different threads. */
public final class SortedBlock {
    private static final int MOST_ROWS = 2_000_000_000;

    private final SortedRuns runs;
    private final KeyRanges ranges;
    private final int firstRange;
    private final int endRange;

    SortedBlock(SortedRuns runs, KeyRanges ranges, int firstRange, int endRange) {
        this.runs = runs;
        this.ranges = ranges;
        this.firstRange = firstRange;
        this.endRange = endRange;
    }

    /** More than one only for a large partition. */
    public int parts() {
        return endRange - firstRange;
    }

    /** May be 0. */
    public int size() {
        long size = ranges.rowsBefore(endRange) - ranges.rowsBefore(firstRange);
        if (size > MOST_ROWS) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a window's partition is past the limit of " + MOST_ROWS + " rows");
        }
        return (int) size;
    }

    /** Columns for {@link #fill}, of a block with rows: in lane form, or dictionaries whose codes are. */
    public List<Column> allocate(Scratch owner) {
        JoinedPieces all = new JoinedPieces(runs, ranges.pieces(firstRange, endRange));
        int size = size();
        List<Column> columns = new ArrayList<>();
        for (Column first : runs.list().getFirst().columns()) {
            int index = columns.size();
            FlatColumn dictionary = all.sharedDictionary(index);
            boolean hasNulls = all.pieces().stream().anyMatch(piece -> hasValidity(all.stored(piece, index)));
            FlatColumn flat = FlatColumn.allocate(
                            dictionary == null ? first.type() : PrimitiveType.INTEGER, size, owner)
                    .withValidity(hasNulls ? Bits.filled(size, true, owner) : null);
            columns.add(
                    dictionary != null
                            ? new DictionaryColumn(flat, dictionary)
                            : flat.layout() == Layout.VIEW ? flat.withStrings(runs) : flat);
        }
        return columns;
    }

    public void fill(int part, List<Column> columns, Run run, Scratch scratch) {
        int range = firstRange + part;
        int at = (int) (ranges.rowsBefore(range) - ranges.rowsBefore(firstRange));
        List<KeyRanges.Piece> pieces = ranges.pieces(range, range + 1);
        List<KeyRanges.Piece> chain = ranges.chain(pieces);
        Scratch step = scratch.child();
        if (chain != null) {
            for (KeyRanges.Piece piece : chain) {
                copy(runs.list().get(piece.run()).lend(piece.start(), piece.end(), step), columns, at);
                at += piece.size();
                step.reset();
            }
            return;
        }
        Batch joined = new JoinedPieces(runs, pieces).batch(scratch);
        try (RowSorter sorter = new RowSorter(runs.sort().keys(), run)) {
            long order = sorter.sort(joined, joined.size(), scratch);
            for (int start = 0; start < joined.size(); start += Batch.DEFAULT_ROWS) {
                long rows = order + 4L * start;
                Selection all = Selection.all(Math.min(Batch.DEFAULT_ROWS, joined.size() - start), step);
                Batch.Loader sorted = (column, _, _) -> SortedRun.take(joined.column(column), rows, all.size(), step);
                copy(new Batch(columns.size(), all, sorted, step), columns, at + start);
                step.reset();
            }
        }
    }

    /** The rows from {@code start} up to {@code end} of a block's column, uncopied. */
    public static Column slice(Column column, int start, int end, Scratch scratch) {
        return column instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries)
                ? new DictionaryColumn(codes.slice(start, end - start, scratch), entries)
                : ((FlatColumn) column).slice(start, end - start, scratch);
    }

    /** Whether a column of a block or a run may have nulls. */
    public static boolean hasValidity(Column column) {
        return column instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries)
                ? hasValidity(codes) || hasValidity(entries)
                : Nested.validity(column) != null;
    }

    private void copy(Batch rows, List<Column> columns, int at) {
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index) instanceof DictionaryColumn coded) {
                copy(((DictionaryColumn) rows.column(index)).codes(), coded.codes(), at);
            } else {
                copy(rows.flat(index), (FlatColumn) columns.get(index), at);
            }
        }
    }

    private void copy(FlatColumn from, FlatColumn to, int at) {
        if (to.layout() == Layout.BIT) {
            copyBits(from.data(), to.data(), at, from.size());
        } else {
            Raw.copy(from.address(), to.address(at), to.layout().bytes(from.size()));
        }
        if (from.validity() != null && to.validity() != null) {
            copyBits(from.validity(), to.validity(), at, from.size());
        }
    }

    /** Locked, since two parts may meet within a byte. */
    private synchronized void copyBits(Buffer from, Buffer to, int at, int count) {
        Bits.copy(from.address(), 0, to.address(), at, count);
    }
}
