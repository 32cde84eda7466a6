package dev.gatun.function.list;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ListColumn;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.type.CollectionType;
import java.util.function.IntConsumer;

/** Makes lists of the rows of one column: first their numbers, list by list, and then one gather of them all. */
final class Picks {
    private static final int NULL = -1;

    private final Operands call;
    private final Column source;
    private long elements;
    private int capacity;
    private int count;
    private boolean hasNulls;

    Picks(Operands call, Column source) {
        this.call = call;
        this.source = source;
        this.capacity = source.size();
        this.elements = call.scratch().allocate(4L * capacity).address();
    }

    /** Adds to the list at hand, and gives the place at which {@link #replace} finds it. */
    int add(int element) {
        reserve(1);
        Raw.putInt(elements + 4L * count, element);
        return count++;
    }

    void replace(int place, int element) {
        Raw.putInt(elements + 4L * place, element);
    }

    void addRun(int first, long length, int step) {
        reserve(length);
        long to = elements + 4L * count;
        for (int i = 0; i < (int) length; i++) {
            Raw.putInt(to + 4L * i, first + i * step);
        }
        count += (int) length;
    }

    void addNulls(long length) {
        hasNulls |= length > 0;
        addRun(NULL, length, 0);
    }

    /** The call's result: a list for each of {@code defined}, of what {@code pick} adds for it, and otherwise null. */
    ListColumn lists(Selection defined, IntConsumer pick) {
        int size = defined.size();
        Buffer offsets = call.scratch().allocate(4L * size + 4);
        long starts = offsets.address();
        long numbers = defined.rows();
        int next = 0;
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            while (next <= row) {
                Raw.putInt(starts + 4L * next++, count);
            }
            pick.accept(row);
        }
        while (next <= size) {
            Raw.putInt(starts + 4L * next++, count);
        }
        Column child = OpenLists.pick(source, elements, present(), call.scratch());
        return new ListColumn((CollectionType) call.type(), size, offsets, call.validity(defined), child);
    }

    private Selection present() {
        if (!hasNulls) {
            return Selection.all(count, call.scratch());
        }
        Buffer bitmap = call.scratch().allocate(Bits.bytes(count));
        Kernels.between(Integer.BYTES, elements, count, 0, Integer.MAX_VALUE, bitmap.address());
        return Selection.of(bitmap, count, call.scratch());
    }

    private void reserve(long more) {
        if (more > capacity - count) {
            int needed = ListColumn.offset(count + Math.min(more, Integer.MAX_VALUE));
            capacity = Math.clamp(2L * capacity, needed, Math.max(needed, Integer.MAX_VALUE / 2));
            long larger = call.scratch().allocate(4L * capacity).address();
            Raw.copy(elements, larger, 4L * count);
            elements = larger;
        }
    }
}
