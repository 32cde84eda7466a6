package dev.gatun.parquet.page;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.SchemaNode;

/** Collects the entries of one batch from the pages that they lie in. */
public final class Stretches {
    private final SchemaNode.Leaf leaf;
    private final Pieces values = new Pieces();
    private final Pieces definitions = new Pieces();
    private final Pieces repetitions = new Pieces();
    private int size;

    public Stretches(SchemaNode.Leaf leaf) {
        this.leaf = leaf;
    }

    public void add(DataPage.Entries entries, Selection defined) {
        values.add(size, entries.values(), defined);
        definitions.add(size, entries.definitions(), defined);
        repetitions.add(size, entries.repetitions(), defined);
        skip(defined.size());
    }

    /** Leaves so many entries undefined. */
    public void skip(int count) {
        size = ListColumn.offset((long) size + count);
    }

    public DataPage.Entries join(Scratch scratch) {
        Column joined = values.join(size, scratch);
        return new DataPage.Entries(
                joined != null ? joined : new ConstantColumn(Flatten.nulls(leaf.type(), 1, scratch), size),
                (FlatColumn) definitions.join(size, scratch),
                (FlatColumn) repetitions.join(size, scratch));
    }
}
