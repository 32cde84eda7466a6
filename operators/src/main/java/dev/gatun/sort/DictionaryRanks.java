package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands small integers in for the values of a dictionary column, in the same order. Remembers one dictionary. */
final class DictionaryRanks implements AutoCloseable {
    private static final SortKey ASCENDING = new SortKey(0, false, false);

    private final Run run;
    private final Scratch memory;
    private @Nullable FlatColumn dictionary;
    private @Nullable FlatColumn ranks;
    private long rowsSeen;

    DictionaryRanks(Run run) {
        this.run = run;
        this.memory = new Scratch(run.memory());
    }

    /** The ranks of the selected rows, or null while the dictionary has more entries than it has served rows. */
    @SuppressWarnings("ReferenceEquality") // Codes hold within one dictionary object.
    @Nullable
    FlatColumn of(DictionaryColumn column, Selection selection, Scratch scratch) {
        if (column.dictionary() != dictionary) {
            dictionary = column.dictionary();
            ranks = null;
            rowsSeen = 0;
            memory.reset();
        }
        rowsSeen += selection.count();
        if (ranks == null && rowsSeen > column.dictionary().size()) {
            ranks = rank(column.dictionary());
        }
        return ranks == null ? null : Flatten.toLane(new DictionaryColumn(column.codes(), ranks), selection, scratch);
    }

    @Override
    public void close() {
        memory.close();
    }

    private FlatColumn rank(FlatColumn entries) {
        FlatColumn result = FlatColumn.allocate(PrimitiveType.INTEGER, entries.size(), memory);
        try (Scratch scratch = new Scratch(run.memory());
                RowSorter sorter = new RowSorter(List.of(ASCENDING), run)) {
            Batch batch = Batch.of(List.of(entries), Selection.all(entries.size(), scratch), scratch);
            long order = sorter.sort(batch, entries.size(), scratch);
            for (int i = 0, rank = 0; i < entries.size(); i++) {
                int entry = Selection.row(order, i);
                if (i > 0 && KeyOrder.compare(ASCENDING, entries, Selection.row(order, i - 1), entries, entry) != 0) {
                    rank++;
                }
                Raw.putInt(result.address(entry), rank);
            }
        }
        return result.withValidity(entries.validity());
    }
}
