package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.column.Views;
import dev.gatun.key.Hashing;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.WideOrder;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** State: a {@link CountTable}. For a mode, each entry ends in the position at which its value first came. */
final class Frequencies extends Accumulator {
    private final Frequency function;
    private final Type type;
    private final Layout layout;
    private final Place place;
    private final CountTable table;
    private final int position;

    Frequencies(Place place, Frequency function) {
        super(place);
        this.function = function;
        this.type = place.argumentTypes().getFirst();
        this.layout = Layout.of(type);
        this.place = place;
        this.table =
                new CountTable(layout.width() == 16 ? new WideOrder(type) : null, function == Frequency.MODE ? 16 : 0);
        this.position = table.entryBytes - 16;
    }

    @Override
    public int stateBytes() {
        return table.stateBytes();
    }

    @Override
    protected int pointerAt() {
        return 0;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        long values = batch.flat(column).address();
        long rows = defined.rows();
        long words = scratch.allocate(8L * batch.size()).fill(0).address();
        if (layout.width() == 16) {
            Hashing.mixRows(words, Normal.ofWide(batch.flat(column), defined, scratch), rows, defined.count());
        } else {
            normalise(values, rows, defined.count(), words);
        }
        Accumulators.Position where = function == Frequency.MODE ? place.position(batch) : null;
        long guesses = scratch.allocate(8L * defined.count()).address();
        long others = scratch.allocate(4L * defined.count()).address();
        guess(words, rows, defined.count(), groups, guesses);
        // Only the second step adds entries, which may move those that were guessed.
        int left = countGuessed(values, rows, defined.count(), guesses, where, others);
        countOthers(values, words, others, left, groups, where, memory);
    }

    private void normalise(long values, long rows, int count, long words) {
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            Raw.putLong(words + 8L * row, Normal.read(layout, values, row));
        }
    }

    private void guess(long words, long rows, int count, long groups, long guesses) {
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            Raw.putLong(guesses + 8L * i, table.guess(state(groups, row), Raw.getLong(words + 8L * row)));
        }
    }

    /** Lists the rows that it could not count, and returns how many. */
    private int countGuessed(
            long values, long rows, int count, long guesses, Accumulators.@Nullable Position where, long others) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            long entry = Raw.getLong(guesses + 8L * i);
            if (entry != 0 && table.confirms(entry, values + 16L * row)) {
                count(entry, row, where);
            } else {
                Raw.putInt(others + 4L * left++, row);
            }
        }
        return left;
    }

    private void countOthers(
            long values,
            long words,
            long rows,
            int count,
            long groups,
            Accumulators.@Nullable Position where,
            StateMemory memory) {
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            long entry = table.entry(state(groups, row), Raw.getLong(words + 8L * row), values + 16L * row, memory);
            if (layout == Layout.VIEW && Raw.getLong(entry) == 0) {
                Views.own(entry + CountTable.VALUE, memory.strings());
            }
            count(entry, row, where);
        }
    }

    private void count(long entry, int row, Accumulators.@Nullable Position where) {
        long count = Raw.getLong(entry);
        Raw.putLong(entry, count + 1);
        if (where != null) {
            keepEarlier(entry, count == 0, where.chunk(), where.row(row));
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long source = state(sources, i);
            for (long from = CountTable.start(source), end = table.end(source); from != end; from += table.entryBytes) {
                long to = table.entry(
                        state(targets, i), Raw.getLong(from + CountTable.WORD), from + CountTable.VALUE, memory);
                if (function == Frequency.MODE) {
                    keepEarlier(
                            to, Raw.getLong(to) == 0, Raw.getLong(from + position + 8), Raw.getLong(from + position));
                }
                Raw.putLong(to, Raw.getLong(to) + Raw.getLong(from));
            }
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        return switch (function) {
            case MODE -> {
                long modes = scratch.allocate(8L * count).address();
                for (int group = 0; group < count; group++) {
                    Raw.putLong(modes + 8L * group, commonest(state(groups, group)));
                }
                yield values(modes, count, owner, scratch);
            }
            case ENTROPY -> {
                FlatColumn entropies = FlatColumn.allocate(PrimitiveType.DOUBLE, count, scratch);
                for (int group = 0; group < count; group++) {
                    Raw.putDouble(entropies.address(group), entropy(state(groups, group)));
                }
                yield entropies;
            }
            case HISTOGRAM -> histograms(groups, count, owner, run, scratch);
        };
    }

    private void keepEarlier(long entry, boolean isNew, long chunk, long row) {
        long known = entry + position;
        if (isNew || chunk - Raw.getLong(known + 8) + ((row - Raw.getLong(known)) >> 63) < 0) {
            Raw.putLong(known, row);
            Raw.putLong(known + 8, chunk);
        }
    }

    private boolean isEarlier(long entry, long other) {
        return Normal.compareInt128(entry + position, other + position) < 0;
    }

    /** An entry, or 0 if there is none. */
    private long commonest(long state) {
        long best = 0;
        long most = 0;
        for (long entry = CountTable.start(state), end = table.end(state); entry != end; entry += table.entryBytes) {
            long count = Raw.getLong(entry);
            if (count > most || (count == most && isEarlier(entry, best))) {
                best = entry;
                most = count;
            }
        }
        return best;
    }

    private double entropy(long state) {
        long total = 0;
        long end = table.end(state);
        for (long entry = CountTable.start(state); entry != end; entry += table.entryBytes) {
            total += Raw.getLong(entry);
        }

        double bits = 0;
        for (long entry = CountTable.start(state); entry != end; entry += table.entryBytes) {
            double count = Raw.getLong(entry);
            bits += count / total * (Math.log(total / count) / Math.log(2));
        }
        return bits;
    }

    private Column histograms(long groups, int count, Retained owner, Run run, Scratch scratch) {
        GroupLists entries = GroupLists.allocate(count, group -> CountTable.size(state(groups, group)), scratch);
        long next = entries.items();
        for (int group = 0; group < count; group++) {
            long state = state(groups, group);
            for (long entry = CountTable.start(state), end = table.end(state);
                    entry != end;
                    entry += table.entryBytes) {
                Raw.putLong(next, entry);
                next += 8;
            }
        }
        int total = entries.total();
        GroupLists sorted = entries.sorted(
                List.of(new SortKey(0, false, false)),
                _ -> values(entries.items(), total, owner, scratch),
                run,
                scratch);
        Buffer counts = scratch.allocate(8L * total);
        for (int i = 0; i < total; i++) {
            Raw.putLong(counts.address() + 8L * i, Raw.getLong(sorted.item(i)));
        }
        List<Column> fields = List.of(
                values(sorted.items(), total, owner, scratch),
                new FlatColumn(PrimitiveType.UBIGINT, Layout.I64, total, counts, null));
        MapType map = (MapType) function.resultType(List.of(type));
        return sorted.toColumn(map, new StructColumn(map.element(), total, null, fields::get), scratch);
    }

    /** The values of a list of entries, and null for a 0 in it. */
    private FlatColumn values(long entries, int count, Retained owner, Scratch scratch) {
        FlatColumn values = FlatColumn.allocate(type, count, scratch);
        Output out = new Output(values, scratch);
        for (int i = 0; i < count; i++) {
            long entry = Raw.getLong(entries + 8L * i);
            if (entry == 0) {
                out.moveTo(i);
                out.setNull();
            } else if (layout.width() == 16) {
                WideOrder.copy(entry + CountTable.VALUE, values.address(i));
            } else {
                Normal.write(layout, values.address(), i, Raw.getLong(entry + CountTable.WORD));
            }
        }
        return out.finish(null, List.of(owner));
    }
}
