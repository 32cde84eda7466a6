package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Place;
import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Int128;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the {@link Records} of the rows that come first. Most rows are ruled out by their <em>rank</em> alone: a long
 * made of the first key, which is never less for an earlier row. Only the others are packed and compared in full.
 */
abstract class Picker extends Accumulator {
    final Records records;
    final SortKey firstKey;
    private final List<Integer> notNull;

    Picker(Place place, Pick pick) {
        super(place);
        List<SortKey> order = new ArrayList<>(place.order());
        switch (pick.by()) {
            case ORDER -> {}
            case REVERSE_ORDER ->
                order.replaceAll(key -> new SortKey(key.column(), !key.descending(), !key.nullsFirst()));
            case LEAST, GREATEST ->
                order.addFirst(new SortKey(place.arguments().getLast(), pick.by() == Pick.By.GREATEST, false));
        }
        this.records = new Records(place, List.of(column), order);
        this.firstKey = order.getFirst();
        this.notNull = switch (pick.skips()) {
            case NONE -> List.of();
            case NULL_KEYS -> List.of(place.arguments().getLast());
            case NULLS -> place.arguments();
        };
    }

    /** The selected rows that count. */
    final Selection counted(Batch batch, Selection selection, Scratch scratch) {
        Selection counted = selection;
        for (int argument : notNull) {
            counted = counted.and(validity(batch, argument), scratch);
        }
        return counted;
    }

    /** A column whose longs, at the rows of {@code selection}, are their ranks. */
    final long ranks(Batch batch, Selection selection, Scratch scratch) {
        long ranks = scratch.allocate(8L * batch.size()).address();
        FlatColumn keys = batch.flat(firstKey.column());
        Selection defined = selection.and(keys.validity(), scratch);
        long invert = firstKey.descending() ? 0 : -1;
        if (keys.layout().width() == 16) {
            abbreviate(Normal.ofWide(keys, defined, scratch), defined, invert, ranks);
        } else {
            normalise(keys.layout(), keys.address(), defined.rowsUnlessAll(), defined.count(), invert, ranks);
        }
        if (defined.count() < selection.count()) {
            Selection nulls = selection.andNot(defined.bitmap(), scratch);
            for (int i = 0; i < nulls.count(); i++) {
                Raw.putLong(
                        ranks + 8L * Selection.row(nulls.rows(), i),
                        firstKey.nullsFirst() ? Long.MAX_VALUE : Long.MIN_VALUE);
            }
        }
        return ranks;
    }

    /** The rank that a state starts with, which is stored so that zero is the least. */
    static long bar(long state) {
        return Raw.getLong(state) ^ Long.MIN_VALUE;
    }

    static void setBar(long state, long rank) {
        Raw.putLong(state, rank ^ Long.MIN_VALUE);
    }

    /** Lists those of {@code count} rows whose rank reaches their group's bar, and returns how many. */
    final int reaching(long ranks, long rows, int count, long groups, long to) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            if (Raw.getLong(ranks + 8L * row) >= bar(state(groups, row))) {
                Raw.putInt(to + 4L * found++, row);
            }
        }
        return found;
    }

    private static void normalise(Layout layout, long values, long rows, int count, long invert, long ranks) {
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            Raw.putLong(ranks + 8L * row, Normal.read(layout, values, row) ^ invert);
        }
    }

    /** A string by its first 8 bytes, and an integer by the nearest long. */
    private static void abbreviate(FlatColumn keys, Selection defined, long invert, long ranks) {
        boolean views = keys.layout() == Layout.VIEW;
        long rows = defined.rowsUnlessAll();
        long values = keys.address();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            long key = values + 16L * row;
            long rank;
            if (views) {
                rank = Long.reverseBytes(Raw.getLong(Views.bytes(key))) ^ Long.MIN_VALUE;
            } else {
                long high = Raw.getLong(key + 8);
                rank = Int128.fitsLong(high, Raw.getLong(key)) ? Raw.getLong(key) : Long.MAX_VALUE ^ (high >> 63);
            }
            Raw.putLong(ranks + 8L * row, rank ^ invert);
        }
    }
}
