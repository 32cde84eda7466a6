package dev.gatun.window;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.sort.SortedBlock;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that give a value from another row. They count rows by <em>place</em>, which may skip nulls. */
final class OtherRow implements Computation {
    private final WindowCall.Builtin call;
    private final Block block;
    private final Marks partitions;
    private final @Nullable Frames frames;
    private final @Nullable Marks counted;

    OtherRow(WindowCall.Builtin call, Block block) {
        this.call = call;
        this.block = block;
        this.partitions = block.partitions();
        this.frames = call.function().readsFrame() ? block.frames(call.frame()) : null;
        this.counted = call.ignoreNulls()
                ? new Marks(
                        block,
                        (start, end, scratch) -> block.defined(call.arguments().getFirst(), start, end, scratch))
                : null;
    }

    @Override
    public Column compute(Slice slice) {
        Column all = block.column(call.arguments().getFirst());
        int shifted = shiftedStart(slice);
        if (shifted >= 0) {
            return SortedBlock.slice(all, shifted, shifted + slice.count, slice.scratch);
        }
        Picks rows = new Picks(slice.count, slice.scratch);
        if (frames != null) {
            findInFrame(slice.frame(frames), slice, rows);
            return rows.take(all);
        }
        FlatColumn offsets = slice.evaluate(call.arguments().get(1));
        findAtOffsets(slice.around(partitions), slice.start, offsets.address(), slice.count, rows);
        Column values = rows.take(all);
        Buffer found = rows.found();
        Expression otherwise = call.arguments().get(2);
        if (found != null && !(otherwise instanceof Expression.Literal(Value.Null _))) {
            FlatColumn isFound = new FlatColumn(PrimitiveType.BOOLEAN, Layout.BIT, slice.count, found, null);
            int width = block.input(slice).width();
            Expression choice = new Expression.Case(
                    List.of(new Expression.Input(width, PrimitiveType.BOOLEAN)),
                    List.of(new Expression.Input(width + 1, call.type())),
                    otherwise);
            values = slice.evaluate(choice, isFound, values);
        }
        return Nested.nullUnless(offsets.validity(), values, slice.scratch);
    }

    /** Where the slice's results start, if they are a stretch of its one partition at a constant offset; or else -1. */
    private int shiftedStart(Slice slice) {
        if (frames != null
                || counted != null
                || !(call.arguments().get(1)
                        instanceof Expression.Literal(Value.Integral(Type _, BigInteger offset)))) {
            return -1;
        }
        long start = slice.start + signed(offset.longValue());
        int next = partitions.before(slice.start + 1);
        boolean within =
                start >= partitions.row(next - 1) && Math.max(start, slice.start) + slice.count <= partitions.row(next);
        return within ? (int) start : -1;
    }

    /** How many rows on an offset leads. */
    private long signed(long offset) {
        long rows = Math.max(-Block.FAR, Math.min(Block.FAR, offset));
        return call.function() == WindowFunction.LAG ? -rows : rows;
    }

    private void findAtOffsets(Spans partition, int start, long offsets, int count, Picks rows) {
        for (int i = 0; i < count; i++) {
            long offset = signed(Raw.getLong(offsets + 8L * i));
            int row = start + i;
            long place = offset > 0 ? place(row + 1) - 1 + offset : place(row) + offset;
            if (offset != 0) {
                row = place >= place(partition.start(i)) && place < place(partition.end(i))
                        ? row((int) place)
                        : Picks.NONE;
            }
            rows.set(i, row);
        }
    }

    private void findInFrame(List<Spans> frame, Slice slice, Picks rows) {
        long skips = slice.scratch.allocate(8L * slice.count).fill(0).address();
        if (call.function() == WindowFunction.NTH_VALUE) {
            FlatColumn places = slice.evaluate(call.arguments().get(1));
            for (int i = 0; i < slice.count; i++) {
                long place = places.isNull(i) ? 0 : Raw.getLong(places.address() + 8L * i);
                Raw.putLong(skips + 8L * i, Math.max(place, 0) - 1);
            }
        }
        boolean backward = call.function() == WindowFunction.LAST_VALUE;
        for (Spans part : backward ? frame.reversed() : frame) {
            findInPart(part, backward, skips, slice.count, rows);
        }
    }

    /** Takes the part's places off each row's number to skip, which is negative once there is nothing left to find. */
    private void findInPart(Spans part, boolean backward, long skips, int count, Picks rows) {
        for (int i = 0; i < count; i++) {
            long skip = Raw.getLong(skips + 8L * i);
            int first = place(part.start(i));
            int end = place(part.end(i));
            if (skip >= 0 && skip < end - first) {
                rows.set(i, row(backward ? end - 1 - (int) skip : first + (int) skip));
            }
            Raw.putLong(skips + 8L * i, skip - (end - first));
        }
    }

    private int place(int row) {
        return counted == null ? row : counted.before(row);
    }

    private int row(int place) {
        return counted == null ? place : counted.row(place);
    }
}
