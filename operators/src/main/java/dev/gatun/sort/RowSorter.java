package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import java.util.List;
import java.util.function.IntFunction;

/** Finds the order of the rows of one batch after another, of any size. For one thread. */
public final class RowSorter implements AutoCloseable {
    private final List<SortKey> keys;
    private final Run run;
    private final RadixSort radix = new RadixSort();
    private final List<DictionaryRanks> ranks;

    public RowSorter(List<SortKey> keys, Run run) {
        this.keys = keys;
        this.run = run;
        this.ranks = keys.stream().map(_ -> new DictionaryRanks(run)).toList();
    }

    /**
     * The address of the int numbers of the first {@code wanted} selected rows, in order. Rows that tie keep their
     * order. A key's column is decoded only if the keys before it leave ties, or room in the abbreviation.
     */
    public long sort(Batch batch, int wanted, Scratch scratch) {
        IntFunction<FlatColumn> columns = key -> keyColumn(batch, key, scratch);
        return new AbbreviatedRows(keys, columns, batch.selection(), scratch).sort(radix, wanted, run);
    }

    @Override
    public void close() {
        ranks.forEach(DictionaryRanks::close);
    }

    private FlatColumn keyColumn(Batch batch, int key, Scratch scratch) {
        int column = keys.get(key).column();
        FlatColumn ranked = batch.column(column) instanceof DictionaryColumn encoded
                ? ranks.get(key).of(encoded, batch.selection(), scratch)
                : null;
        return ranked != null ? ranked : Normal.ofWide(batch.flat(column), batch.selection(), scratch);
    }
}
