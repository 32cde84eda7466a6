package dev.gatun.window;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import java.util.List;

/** Finds the rows of one frame, for the rows of a slice. */
public final class Frames {
    private final WindowFrame frame;
    private final Block block;
    private final Marks partitions;
    /** The partitions again, for a frame that ignores ties. */
    private final Marks peers;

    Frames(WindowFrame frame, Block block) {
        this.frame = frame;
        this.block = block;
        this.partitions = block.partitions();
        boolean boundsSeeTies = frame.unit() != WindowFrame.Unit.ROWS
                && (frame.start().kind() != WindowFrame.Kind.UNBOUNDED
                        || frame.end().kind() != WindowFrame.Kind.UNBOUNDED);
        boolean excludesTies =
                frame.exclusion() == WindowFrame.Exclusion.GROUP || frame.exclusion() == WindowFrame.Exclusion.TIES;
        this.peers = boundsSeeTies || excludesTies ? block.peers() : partitions;
    }

    List<Spans> of(Slice slice) {
        long starts = edges(frame.start(), false, slice);
        long ends = edges(frame.end(), true, slice);
        Spans whole = new Spans(starts, slice.scratch.allocate(4L * slice.count).address());
        for (int i = 0; i < slice.count; i++) {
            Raw.putInt(whole.ends() + 4L * i, Math.max(whole.start(i), Raw.getInt(ends + 4L * i)));
        }
        if (frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS) {
            return List.of(whole);
        }
        Spans current = new Spans(rows(slice.start, slice), rows(slice.start + 1, slice));
        Spans excluded = frame.exclusion() == WindowFrame.Exclusion.CURRENT_ROW ? current : slice.around(peers);
        Spans before = within(whole, new Spans(whole.starts(), excluded.starts()), slice);
        Spans after = within(whole, new Spans(excluded.ends(), whole.ends()), slice);
        return frame.exclusion() == WindowFrame.Exclusion.TIES
                ? List.of(before, within(whole, current, slice), after)
                : List.of(before, after);
    }

    /** The address of each frame's first row, or of the row after its last. */
    private long edges(WindowFrame.Bound bound, boolean isEnd, Slice slice) {
        Spans partition = slice.around(partitions);
        if (bound.kind() == WindowFrame.Kind.UNBOUNDED) {
            return isEnd ? partition.ends() : partition.starts();
        }
        int past = isEnd ? 1 : 0;
        if (bound.offset() == null) {
            return frame.unit() == WindowFrame.Unit.ROWS ? rows(slice.start + past, slice) : peerEdges(isEnd, slice);
        }
        FlatColumn offsets = slice.evaluate(bound.offset());
        long edges = slice.scratch.allocate(4L * slice.count).address();
        int direction = bound.kind() == WindowFrame.Kind.PRECEDING ? -1 : 1;
        switch (frame.unit()) {
            case ROWS -> {
                for (int i = 0; i < slice.count; i++) {
                    long row = slice.start + i + past + direction * offset(offsets, i, bound);
                    Raw.putInt(edges + 4L * i, partition.clamp(i, row));
                }
            }
            case GROUPS -> {
                for (int i = 0; i < slice.count; i++) {
                    long group = peers.before(slice.start + i + 1) - 1L + past + direction * offset(offsets, i, bound);
                    Raw.putInt(edges + 4L * i, partition.clamp(i, peers.row(Math.clamp(group, 0, peers.count()))));
                }
            }
            case RANGE -> {
                FlatColumn keys = (FlatColumn) block.column(requireNonNull(frame.rangeKey()));
                new RangeSearch(block.order().getFirst(), keys, offsets, isEnd)
                        .findAll(slice.start, partition, direction, edges);
                if (offsets.validity() != null) {
                    Selection nulls =
                            Selection.all(slice.count, slice.scratch).andNot(offsets.validity(), slice.scratch);
                    Flatten.copyRows(Integer.BYTES, peerEdges(isEnd, slice), false, nulls, edges);
                }
            }
        }
        return edges;
    }

    private long peerEdges(boolean isEnd, Slice slice) {
        return isEnd ? slice.around(peers).ends() : slice.around(peers).starts();
    }

    /** As in DuckDB, a null number of groups is none. */
    private long offset(FlatColumn offsets, int index, WindowFrame.Bound bound) {
        boolean isNull = offsets.isNull(index);
        long offset = isNull ? 0 : Raw.getLong(offsets.address() + 8L * index);
        if (offset < 0 || (isNull && frame.unit() == WindowFrame.Unit.ROWS)) {
            throw badOffset(frame.unit(), bound.kind(), isNull ? "NULL" : "negative");
        }
        return Math.min(offset, Block.FAR);
    }

    static GatunException badOffset(WindowFrame.Unit unit, WindowFrame.Kind kind, String fault) {
        return new GatunException(
                ErrorCode.INVALID_ARGUMENT, "a window's " + unit + " " + kind + " offset cannot be " + fault);
    }

    private static long rows(int first, Slice slice) {
        long rows = slice.scratch.allocate(4L * slice.count).address();
        for (int i = 0; i < slice.count; i++) {
            Raw.putInt(rows + 4L * i, first + i);
        }
        return rows;
    }

    private static Spans within(Spans whole, Spans part, Slice slice) {
        Spans both = Spans.allocate(slice.count, slice.scratch);
        for (int i = 0; i < slice.count; i++) {
            both.set(i, whole.clamp(i, part.start(i)), whole.clamp(i, part.end(i)));
        }
        return both;
    }
}
