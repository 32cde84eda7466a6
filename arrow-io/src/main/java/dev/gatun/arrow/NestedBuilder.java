package dev.gatun.arrow;

import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Collects a column of lists, maps or structs, through a builder for each child. */
final class NestedBuilder implements OutputBuilder {
    private final NestedType type;
    private final MemoryPool pool;
    private final GrowingBuffer offsets;
    private final ValidityBuilder validity;
    private final List<OutputBuilder> children = new ArrayList<>();
    private int size;
    private int childSize;

    NestedBuilder(NestedType type, int capacity, MemoryPool pool) {
        this.type = type;
        this.pool = pool;
        this.offsets = new GrowingBuffer(4L * capacity + 4, pool);
        this.validity = new ValidityBuilder(capacity, pool);
        TypeWriter.children(type).forEach(child -> children.add(OutputBuilder.of(child.type(), capacity, pool)));
    }

    /** About how many bytes the selected rows take, in a column of any type and form. */
    static long measure(Column column, Selection selection, Scratch scratch) {
        if (column instanceof ListColumn lists) {
            return 4L * selection.count()
                    + padding(lists.type())
                            * (selection.count()
                                    - selection.and(lists.validity(), scratch).count())
                    + measure(lists.child(), lists.elements(selection, scratch), scratch);
        }
        if (column instanceof StructColumn struct) {
            return IntStream.range(0, struct.type().fields().size())
                    .mapToLong(field -> measure(struct.field(field, scratch), selection, scratch))
                    .sum();
        }
        long fixed = (long) Math.max(1, TypeWriter.layout(column.type()).width()) * selection.count();
        if (column.type().lane() != Lane.VIEW) {
            return fixed;
        }
        FlatColumn views = Flatten.toLane(column, selection, scratch);
        int nulls = selection.count() - selection.and(views.validity(), scratch).count();
        return fixed + padding(column.type()) * nulls + Strings.measure(views, selection, scratch);
    }

    /** Arrow gives even a null its elements, if all lists of its type have as many. */
    private static long padding(Type type) {
        return type instanceof ListType list && list.isFixed() ? 8L * list.fixedSize() : 0;
    }

    @Override
    public void append(Batch batch, int column, Selection selection, long stringBytes, Scratch unused) {
        // A batch of long lists comes in many parts, whose copies must not pile up.
        try (Scratch scratch = new Scratch(pool)) {
            Column open = Nested.open(batch.column(column), selection, scratch);
            validity.append(Nested.validity(open), selection, size, scratch);
            if (open instanceof StructColumn struct) {
                for (int field = 0; field < children.size(); field++) {
                    appendChild(field, struct.field(field, scratch), selection, scratch);
                }
                childSize += selection.count();
            } else {
                ListColumn lists = (ListColumn) open;
                appendLists(
                        selection.isAll() && lists.validity() == null
                                ? lists.only(selection, scratch)
                                : lists.take(selection.rows(), selection.count(), scratch),
                        scratch);
            }
            size += selection.count();
        }
    }

    /** @param lists with a child that holds their elements and no others */
    private void appendLists(ListColumn lists, Scratch scratch) {
        Column elements = lists.child();
        if (type instanceof ListType list && list.isFixed()) {
            elements = lists.validity() == null ? elements : padded(lists, list.fixedSize(), scratch);
        } else {
            long ends = offsets.reserve(4L * (size + lists.size() + 1)) + 4L * size;
            for (int row = 0; row <= lists.size(); row++) {
                Raw.putInt(ends + 4L * row, childSize + lists.start(row));
            }
        }
        childSize = ListColumn.offset((long) childSize + elements.size());
        if (elements.size() > 0) {
            appendChild(0, elements, Selection.all(elements.size(), scratch), scratch);
        }
    }

    private static Column padded(ListColumn lists, int length, Scratch scratch) {
        int total = ListColumn.offset((long) length * lists.size());
        long elements = scratch.allocate(4L * total).address();
        Buffer real = Bits.filled(total, false, scratch);
        for (int row = 0; row < lists.size(); row++) {
            Bits.setRange(real.address(), row * length, row * length + lists.length(row));
            for (int index = 0; index < length; index++) {
                Raw.putInt(elements + 4L * (row * length + index), lists.start(row) + index);
            }
        }
        return OpenLists.pick(lists.child(), elements, Selection.of(real, total, scratch), scratch);
    }

    private void appendChild(int index, Column child, Selection rows, Scratch scratch) {
        Batch batch = Batch.of(List.of(child), rows, scratch);
        long bytes = children.get(index) instanceof Strings ? Strings.measure(batch.flat(0), rows, scratch) : 0;
        children.get(index).append(batch, 0, rows, bytes, scratch);
    }

    @Override
    public OutputColumn finish(int rows, Scratch scratch) {
        boolean hasOffsets = type instanceof MapType || (type instanceof ListType list && !list.isFixed());
        return OutputBuilder.column(
                type,
                rows,
                validity.bits(),
                hasOffsets ? List.of(offsets.offsets(rows, scratch)) : List.of(),
                children.stream().map(child -> child.finish(childSize, scratch)).toList(),
                scratch);
    }

    @Override
    public void close() {
        offsets.close();
        validity.close();
        children.forEach(OutputBuilder::close);
    }
}
