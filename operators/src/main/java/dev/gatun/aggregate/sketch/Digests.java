package dev.gatun.aggregate.sketch;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.holistic.Fraction;
import dev.gatun.aggregate.holistic.Fractions;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Int128;
import dev.gatun.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/**
 * Gathers values in a buffer that grows, and once that is full and large folds it into a digest of {@link Centroids}.
 * State: the buffer's address, size and capacity, and the digest's address.
 */
final class Digests extends Accumulator {
    private static final int SIZE = 8;
    private static final int CAPACITY = 12;
    private static final int DIGEST = 16;
    private static final int FIRST_CAPACITY = 4;
    private static final int MOST_BUFFERED = 1024;

    private final Fractions fractions;
    private final Type type;
    private final Layout layout;

    Digests(Place place, Fractions fractions) {
        super(place);
        this.fractions = fractions;
        this.type = place.argumentTypes().getFirst();
        this.layout = Layout.of(type);
    }

    @Override
    public int stateBytes() {
        return DIGEST + 8;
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
        Centroids work = new Centroids();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            double value = read(values, row);
            if (Double.isFinite(value)) {
                add(state(groups, row), Normal.ofDouble(value), work, memory);
            }
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        Centroids work = new Centroids();
        for (int i = 0; i < count; i++) {
            long target = state(targets, i);
            long source = state(sources, i);
            for (int index = 0; index < Raw.getInt(source + SIZE); index++) {
                add(target, Raw.getLong(Raw.getLong(source) + 8L * index), work, memory);
            }
            if (Raw.getLong(source + DIGEST) != 0) {
                fold(target, Raw.getLong(source + DIGEST), work, memory);
            }
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn results = fractions.allocate(type, count, scratch);
        Output out = new Output(results, scratch);
        Buffer validity = Bits.filled(count, true, scratch);
        long buffer = scratch.allocate(8L * MOST_BUFFERED).address();
        Centroids work = new Centroids();
        List<Fraction> wanted = fractions.each();
        for (int group = 0; group < count; group++) {
            long state = state(groups, group);
            int size = Raw.getInt(state + SIZE);
            copy(Raw.getLong(state), buffer, size);
            work.clear();
            work.addDigest(Raw.getLong(state + DIGEST));
            work.addValues(buffer, size);
            Bits.set(validity.address(), group, !work.isEmpty());
            for (int index = 0; index < wanted.size() && !work.isEmpty(); index++) {
                out.moveTo(group * wanted.size() + index);
                write(work.quantile(wanted.get(index).value()), out);
            }
        }
        return fractions.results(results, count, validity, scratch);
    }

    private double read(long values, int row) {
        if (layout == Layout.F64) {
            return Raw.getDouble(values + 8L * row);
        } else if (layout == Layout.I128) {
            return Int128.ratio(Raw.getLong(values + 16L * row + 8), Raw.getLong(values + 16L * row), 0, 1);
        }
        return layout == Layout.F32 ? Raw.getFloat(values + 4L * row) : (double) Normal.read(layout, values, row);
    }

    private void write(double value, Output out) {
        if (layout == Layout.F64 || layout == Layout.F32) {
            out.floating(value);
        } else if (layout != Layout.I128 && (Math.abs(value) < 0x1p53 || !ExactTypes.isExact(type))) {
            out.integer((long) Math.rint(value));
        } else {
            // The nearest double to a type's greatest value may lie past it.
            BigInteger whole = new BigDecimal(Math.rint(value))
                    .toBigInteger()
                    .min(ExactTypes.greatest(type))
                    .max(ExactTypes.least(type));
            if (layout == Layout.I128) {
                out.int128(whole.shiftRight(Long.SIZE).longValue(), whole.longValue());
            } else {
                out.integer(whole.longValue());
            }
        }
    }

    private static void add(long state, long value, Centroids work, StateMemory memory) {
        if (Raw.getInt(state + SIZE) == Raw.getInt(state + CAPACITY)) {
            makeRoom(state, work, memory);
        }
        int size = Raw.getInt(state + SIZE);
        Raw.putLong(Raw.getLong(state) + 8L * size, value);
        Raw.putInt(state + SIZE, size + 1);
    }

    private static void makeRoom(long state, Centroids work, StateMemory memory) {
        int size = Raw.getInt(state + SIZE);
        if (size == MOST_BUFFERED) {
            fold(state, 0, work, memory);
            return;
        }
        int capacity = Math.max(FIRST_CAPACITY, 4 * size);
        long buffer = memory.allocate(8L * capacity);
        copy(Raw.getLong(state), buffer, size);
        Raw.putLong(state, buffer);
        Raw.putInt(state + CAPACITY, capacity);
    }

    /** Empties the buffer into the digest, together with another digest unless that is 0. */
    private static void fold(long state, long other, Centroids work, StateMemory memory) {
        work.clear();
        work.addDigest(Raw.getLong(state + DIGEST));
        work.addDigest(other);
        work.addValues(Raw.getLong(state), Raw.getInt(state + SIZE));
        if (Raw.getLong(state + DIGEST) == 0) {
            Raw.putLong(state + DIGEST, memory.allocate(Centroids.STORED_BYTES));
        }
        work.store(Raw.getLong(state + DIGEST));
        Raw.putInt(state + SIZE, 0);
    }

    private static void copy(long from, long to, int count) {
        for (int index = 0; index < count; index++) {
            Raw.putLong(to + 8L * index, Raw.getLong(from + 8L * index));
        }
    }
}
