package dev.gatun.function.text;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts that are cut from one batch's strings, uncopied. They are dealt to the columns in turn. */
public final class Pieces {
    private final Scratch scratch;
    private final Buffer[] views;
    private final @Nullable Buffer[] validity;
    private @Nullable Heap own;
    private int capacity;
    private int column;
    private int rows;

    Pieces(int columns, int capacity, Scratch scratch) {
        this.scratch = scratch;
        this.capacity = capacity;
        this.views = new Buffer[columns];
        this.validity = new Buffer[columns];
        Arrays.setAll(views, _ -> scratch.allocate(Layout.VIEW.bytes(capacity)));
    }

    public void add(long start, long end) {
        Views.write(nextView(), start, (int) (end - start));
        advance();
    }

    public void addNull() {
        long view = nextView();
        Raw.putLong(view, 0);
        Raw.putLong(view + Long.BYTES, 0);
        Buffer valid = validity[column] != null ? validity[column] : Bits.filled(capacity, true, scratch);
        Bits.set(valid.address(), rows, false);
        validity[column] = valid;
        advance();
    }

    /** Room for a piece that is no part of a string as it stands. */
    public long allocate(long bytes) {
        own = own != null ? own : scratch.hold(new Heap(scratch.pool()));
        return own.allocate(bytes);
    }

    /** How many each column has. */
    int rows() {
        return rows;
    }

    FlatColumn column(int index, Retained strings) {
        return new FlatColumn(
                PrimitiveType.VARCHAR,
                Layout.VIEW,
                rows,
                views[index],
                validity[index],
                own == null ? strings : Retained.all(List.of(strings, own)));
    }

    private long nextView() {
        if (rows == capacity) {
            grow();
        }
        return views[column].address() + (long) Views.BYTES * rows;
    }

    private void advance() {
        if (++column == views.length) {
            column = 0;
            rows++;
        }
    }

    private void grow() {
        capacity = ListColumn.offset(2L * capacity);
        for (int index = 0; index < views.length; index++) {
            Buffer larger = scratch.allocate(Layout.VIEW.bytes(capacity));
            Raw.copy(views[index].address(), larger.address(), Layout.VIEW.bytes(rows));
            views[index] = larger;
            Buffer valid = validity[index];
            if (valid != null) {
                Buffer more = Bits.filled(capacity, true, scratch);
                Bits.copy(valid.address(), 0, more.address(), 0, rows);
                validity[index] = more;
            }
        }
    }
}
