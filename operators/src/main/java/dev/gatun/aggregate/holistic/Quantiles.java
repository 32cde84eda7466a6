package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.WideOrder;
import dev.gatun.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** State: a {@link Rope} of the values, which are {@link Normal} longs unless they take 16 bytes. */
final class Quantiles extends Accumulator {
    /** Groups prefetched at a time: their blocks must still be in cache when they are read. */
    private static final int STRETCH = 128;

    private final Quantile function;
    private final Type type;
    private final Layout layout;
    private final @Nullable WideOrder wide;
    private final int width;
    private final Rope rope;

    Quantiles(Place place, Quantile function) {
        super(place);
        this.function = function;
        this.type = place.argumentTypes().getFirst();
        this.layout = Layout.of(type);
        this.width = Math.max(layout.width(), 8);
        this.wide = width == 16 ? new WideOrder(type) : null;
        this.rope = new Rope(width);
    }

    @Override
    public int stateBytes() {
        return rope.stateBytes();
    }

    @Override
    protected int pointerAt() {
        return 0;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        long values = batch.flat(column).address();
        long rows = defined.rowsUnlessAll();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            store(values, row, rope.append(state(groups, row), memory), memory);
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        long values = batch.flat(column).address();
        long rows = defined.rowsUnlessAll();
        long items = scratch.allocate((long) width * defined.count()).address();
        for (int i = 0; i < defined.count(); i++) {
            store(values, Selection.rowOrIndex(rows, i), items + (long) width * i, memory);
        }
        rope.appendAll(group + offset, items, defined.count(), memory);
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            rope.join(state(targets, i), state(sources, i), memory);
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        Fractions fractions = function.fractions();
        Fraction[] wanted = fractions.each().toArray(new Fraction[0]);
        int[] ranks = new int[2 * wanted.length];
        FlatColumn results = fractions.allocate(type, count, scratch);
        Buffer validity = Bits.filled(count, true, scratch);
        Rope.Reader reader = rope.new Reader();
        Scratch work = scratch.child();
        Buffer values = work.allocate(0);
        for (int group = 0; group < count; group++) {
            if (group % STRETCH == 0) {
                reader.prefetch(groups + 8L * group, Math.min(STRETCH, count - group), offset);
            }
            run.checkAlive();
            int size = reader.open(state(groups, group));
            if (size == 0) {
                Bits.set(validity.address(), group, false);
                continue;
            }
            if (values.size() < (long) width * size) {
                work.reset();
                values = work.allocate(Math.max((long) width * size, 2 * values.size()));
            }
            reader.copyTo(values.address());
            if (function.kind() == Quantile.Kind.MAD) {
                select(values.address(), size, wanted, ranks);
                write(values.address(), size, wanted[0], results, group);
                toDistances(values.address(), size, results, group);
            }
            select(values.address(), size, wanted, ranks);
            for (int index = 0; index < wanted.length; index++) {
                write(values.address(), size, wanted[index], results, group * wanted.length + index);
            }
        }
        work.close();
        return fractions.results(
                layout == Layout.VIEW ? results.withStrings(owner) : results, count, validity, scratch);
    }

    private void store(long values, int row, long item, StateMemory memory) {
        if (wide == null) {
            Raw.putLong(item, Normal.read(layout, values, row));
            return;
        }
        WideOrder.copy(values + 16L * row, item);
        if (layout == Layout.VIEW) {
            Views.own(item, memory.strings());
        }
    }

    private void select(long values, int size, Fraction[] wanted, int[] ranks) {
        for (int index = 0; index < wanted.length; index++) {
            ranks[2 * index] = before(wanted[index], size);
            ranks[2 * index + 1] = isDiscrete() ? ranks[2 * index] : wanted[index].rankAfter(size);
        }
        Arrays.sort(ranks);
        Quickselect.select(values, size, wide, ranks);
    }

    private void write(long values, int size, Fraction fraction, FlatColumn results, int row) {
        long before = values + (long) width * before(fraction, size);
        long after = isDiscrete() ? before : values + (long) width * fraction.rankAfter(size);
        double share = isDiscrete() ? 0 : fraction.share(size);
        if (wide == null) {
            long result = Interpolation.between(type, Raw.getLong(before), Raw.getLong(after), share);
            Normal.write(layout, results.address(), row, result);
        } else {
            Interpolation.between(type, before, after, share, results.address(row));
        }
    }

    private void toDistances(long values, int size, FlatColumn medians, int row) {
        if (wide == null) {
            long median = Normal.read(layout, medians.address(), row);
            for (int i = 0; i < size; i++) {
                Raw.putLong(values + 8L * i, Interpolation.distance(type, Raw.getLong(values + 8L * i), median));
            }
        } else {
            for (int i = 0; i < size; i++) {
                Interpolation.distance(
                        values + 16L * i, Raw.getLong(medians.address(row) + 8), Raw.getLong(medians.address(row)));
            }
        }
    }

    private int before(Fraction fraction, int size) {
        return isDiscrete() ? fraction.discreteRank(size) : fraction.rankBefore(size);
    }

    private boolean isDiscrete() {
        return function.kind() == Quantile.Kind.QUANTILE_DISC;
    }
}
