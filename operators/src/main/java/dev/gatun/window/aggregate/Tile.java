package dev.gatun.window.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.sort.RowSorter;
import dev.gatun.window.Block;
import dev.gatun.window.KeyChanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Some of the rows in a range of a block, ranked by value. Equal values keep their order. For one thread. */
final class Tile {
    final int start;
    final int end;
    /** How many rows are ranked. */
    final int count;
    /** Lasts as long as the tile. */
    final Scratch memory;

    final Run run;

    private final List<FlatColumn> values = new ArrayList<>();
    private final long order;
    private final Map<Object, Object> states = new HashMap<>();

    /** @param ranked among the rows from {@code start} */
    Tile(Block block, List<Expression> keys, int start, Selection ranked, Scratch memory) {
        this.start = start;
        this.end = start + ranked.size();
        this.count = ranked.count();
        this.memory = memory;
        this.run = block.run;
        Batch rows = block.batch(keys, start, ranked, memory);
        List<SortKey> ascending = new ArrayList<>();
        for (int key = 0; key < keys.size(); key++) {
            ascending.add(new SortKey(key, false, false));
            values.add(Normal.ofWide(rows.flat(key), ranked, memory));
        }
        this.order = memory.allocate(4L * count).address();
        try (Scratch scratch = new Scratch(memory.pool());
                RowSorter sorter = new RowSorter(ascending, run)) {
            if (count > 0) {
                Raw.copy(sorter.sort(rows, count, scratch), order, 4L * count);
            }
        }
    }

    /** The block's row that has this rank. */
    int row(int rank) {
        return start + Selection.row(order, rank);
    }

    /** Whether no lower rank has this one's value. */
    boolean startsValue(int rank) {
        boolean same = rank > 0;
        for (int key = 0; same && key != values.size(); key++) {
            same = KeyChanges.same(values.get(key), Selection.row(order, rank - 1), Selection.row(order, rank));
        }
        return !same;
    }

    /** What is built on this tile under {@code key}, made on first use. */
    @SuppressWarnings("unchecked")
    <S> S state(Object key, Function<Tile, S> build) {
        return (S) states.computeIfAbsent(key, _ -> build.apply(this));
    }
}
