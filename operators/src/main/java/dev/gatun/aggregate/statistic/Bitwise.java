package dev.gatun.aggregate.statistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Type;
import java.util.List;

/** Of integers, in their own type. Null if no value is not. */
public enum Bitwise implements AggregateFunction {
    BIT_AND,
    BIT_OR,
    BIT_XOR;

    @Override
    public Type resultType(List<Type> arguments) {
        return arguments.getFirst();
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Fold(place, this);
    }

    @Override
    public AggregateFunction ofPartialResults() {
        return this;
    }

    /** State: a seen byte, and then the value's words. An AND is kept as the OR of the complements, so it starts at 0. */
    private static final class Fold extends Accumulator {
        private static final int WORDS = 8;

        private final Type type;
        private final Layout layout;
        private final int words;
        private final long invert;
        private final boolean exclusive;

        Fold(Place place, Bitwise function) {
            super(place);
            this.type = place.argumentTypes().getFirst();
            this.layout = Layout.of(type);
            this.words = layout == Layout.I128 ? 2 : 1;
            this.invert = function == BIT_AND ? -1 : 0;
            this.exclusive = function == BIT_XOR;
        }

        @Override
        public int stateBytes() {
            return WORDS + 8 * words;
        }

        @Override
        public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
            Selection defined = defined(batch, selection, scratch);
            long rows = defined.rowsUnlessAll();
            for (int word = 0; word < words; word++) {
                long values = batch.flat(column).address() + 8L * word;
                for (int i = 0; i < defined.count(); i++) {
                    int row = Selection.rowOrIndex(rows, i);
                    add(state(groups, row), word, read(values, row));
                }
            }
        }

        @Override
        public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
            Selection defined = defined(batch, selection, scratch);
            for (int word = 0; word < words && !defined.isEmpty(); word++) {
                long values = batch.flat(column).address() + 8L * word;
                add(group + offset, word, reduce(values, defined.rowsUnlessAll(), defined.count()));
            }
        }

        @Override
        public void merge(long targets, long sources, int count, StateMemory memory) {
            for (int i = 0; i < count; i++) {
                long source = state(sources, i);
                for (int word = 0; word < words && Raw.getByte(source) != 0; word++) {
                    add(state(targets, i), word, Raw.getLong(source + WORDS + 8L * word));
                }
            }
        }

        @Override
        public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
            FlatColumn results = FlatColumn.allocate(type, count, scratch);
            Output out = new Output(results, scratch);
            for (int i = 0; i < count; i++) {
                long low = state(groups, i) + WORDS;
                out.moveTo(i);
                if (words == 1) {
                    out.integer(Raw.getLong(low) ^ invert);
                } else {
                    out.int128(Raw.getLong(low + 8) ^ invert, Raw.getLong(low) ^ invert);
                }
            }
            return nullUnlessSeen(results, groups, 0, scratch);
        }

        private long reduce(long values, long rows, int count) {
            long bits = 0;
            for (int i = 0; i < count; i++) {
                long value = read(values, Selection.rowOrIndex(rows, i));
                bits = exclusive ? bits ^ value : bits | value;
            }
            return bits;
        }

        private long read(long values, int row) {
            return invert
                    ^ (layout == Layout.I32 ? Raw.getInt(values + 4L * row) : Raw.getLong(values + 8L * words * row));
        }

        private void add(long state, int word, long bits) {
            long at = state + WORDS + 8L * word;
            Raw.putLong(at, exclusive ? Raw.getLong(at) ^ bits : Raw.getLong(at) | bits);
            Raw.putByte(state, (byte) 1);
        }
    }
}
