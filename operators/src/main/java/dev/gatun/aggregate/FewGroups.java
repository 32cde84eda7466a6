package dev.gatun.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Ranges;
import dev.gatun.column.Selection;
import dev.gatun.column.Widths;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Splits a batch by group with SIMD comparisons, while there are only a handful and the keys are integers or
 * dictionary codes. Each part is then aggregated by reductions; row by row, updates of the same few states would
 * wait on each other.
 */
final class FewGroups {
    private static final int MOST = 8;

    private record Group(long address, List<OptionalLong> keys) {}

    /** The last batch's rows by group, and the addresses of those groups. */
    final Selection[] parts = new Selection[MOST];

    final long[] partGroups = new long[MOST];
    int partCount;

    private final GroupTable table;
    private final @Nullable FlatColumn[] dictionaries;
    private final List<Group> groups = new ArrayList<>();
    /** Of the batch at hand, as integers at their stored width. */
    private final List<FlatColumn> keys = new ArrayList<>();

    private boolean givenUp;

    FewGroups(int keyCount, GroupTable table) {
        this.table = table;
        this.dictionaries = new FlatColumn[keyCount];
    }

    /** Makes the batch one part. */
    void whole(Batch batch, long group) {
        parts[0] = batch.selection();
        partGroups[0] = group;
        partCount = 1;
    }

    /** False if the batch cannot be split this way. */
    boolean split(Batch batch, Scratch scratch) {
        if (givenUp || batch.selection().isSparse() || !readKeys(batch)) {
            return false;
        }
        partCount = 0;
        Selection left = batch.selection();
        for (int index = 0; !left.isEmpty(); index++) {
            if (index == MOST) {
                givenUp = true;
                return false;
            }
            if (index == groups.size()) {
                groups.add(groupOfFirst(left, batch, scratch));
            }
            Selection rows = rowsOf(groups.get(index), left, scratch);
            if (!rows.isEmpty()) {
                parts[partCount] = rows;
                partGroups[partCount++] = groups.get(index).address();
                left = left.andNot(rows.bitmap(), scratch);
            }
        }
        return true;
    }

    /** False if a key is no integer. */
    @SuppressWarnings("ReferenceEquality")
    private boolean readKeys(Batch batch) {
        keys.clear();
        for (int key = 0; key < dictionaries.length; key++) {
            Column column = batch.column(key);
            FlatColumn dictionary = column instanceof DictionaryColumn encoded ? encoded.dictionary() : null;
            if (dictionary != dictionaries[key]) {
                dictionaries[key] = dictionary;
                groups.clear();
            }
            Column numbers = column instanceof DictionaryColumn encoded ? encoded.codes() : column;
            if (!(numbers instanceof FlatColumn flat && flat.layout().fitsLong())) {
                return false;
            }
            keys.add(flat);
        }
        return true;
    }

    private Group groupOfFirst(Selection rows, Batch batch, Scratch scratch) {
        int row = Selection.row(rows.rows(), 0);
        long addresses = scratch.allocate(8L * batch.size()).address();
        table.assign(batch, rows.rows(), 1, addresses, scratch);
        List<OptionalLong> values = new ArrayList<>();
        for (FlatColumn key : keys) {
            FlatColumn one = Flatten.take(key, rows.rows(), 1, scratch);
            long value = Raw.getLong(Widths.convert(one, Layout.I64, Selection.all(1, scratch), scratch)
                    .address());
            values.add(key.isNull(row) ? OptionalLong.empty() : OptionalLong.of(value));
        }
        return new Group(Raw.getLong(addresses + 8L * row), values);
    }

    private Selection rowsOf(Group group, Selection among, Scratch scratch) {
        int size = among.size();
        Buffer matches = among.bitmap();
        for (int index = 0; index < keys.size(); index++) {
            FlatColumn key = keys.get(index);
            OptionalLong value = group.keys().get(index);
            if (value.isPresent()) {
                Buffer equal = Ranges.test(key, value.getAsLong(), value.getAsLong(), scratch);
                matches = Bits.and(
                        matches, requireNonNull(Bits.bothValid(equal, key.validity(), size, scratch)), size, scratch);
            } else {
                matches = Bits.andNot(matches, key.validity() != null ? key.validity() : matches, size, scratch);
            }
        }
        return Selection.of(matches, size, scratch);
    }
}
