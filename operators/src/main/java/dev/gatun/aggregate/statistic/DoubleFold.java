package dev.gatun.aggregate.statistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;

/** Of a DOUBLE. Null if no value is not. */
public enum DoubleFold implements AggregateFunction {
    PRODUCT,
    /** A sum that also adds up what each addition rounds away (Knuth's two-sum). */
    FSUM;

    @Override
    public Type resultType(List<Type> arguments) {
        return PrimitiveType.DOUBLE;
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Fold(place, this == PRODUCT);
    }

    /** State: the result, what it has lost, and a seen byte. */
    private static final class Fold extends Accumulator {
        private static final int LOST = 8;
        private static final int SEEN = 16;

        private final boolean multiplies;

        Fold(Place place, boolean multiplies) {
            super(place);
            this.multiplies = multiplies;
        }

        @Override
        public int stateBytes() {
            return SEEN + 8;
        }

        @Override
        public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
            Selection defined = defined(batch, selection, scratch);
            long values = batch.flat(column).address();
            long rows = defined.rowsUnlessAll();
            for (int i = 0; i < defined.count(); i++) {
                int row = Selection.rowOrIndex(rows, i);
                add(state(groups, row), Doubles.at(values, row), 0);
            }
        }

        @Override
        public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
            Selection defined = defined(batch, selection, scratch);
            if (defined.isEmpty()) {
                return;
            }
            long values = Doubles.dense(batch, column, defined, scratch);
            long state = group + offset;
            add(state, Doubles.at(values, 0), 0);
            // From the result so far: a product of zero must not meet a batch's own product of infinity.
            double result = Raw.getDouble(state);
            double lost = 0;
            for (int i = 1; i < defined.count(); i++) {
                double value = Doubles.at(values, i);
                lost += multiplies ? 0 : lostIn(result, value);
                result = multiplies ? result * value : result + value;
            }
            Raw.putDouble(state, result);
            Doubles.add(state + LOST, lost);
        }

        @Override
        public void merge(long targets, long sources, int count, StateMemory memory) {
            for (int i = 0; i < count; i++) {
                long source = state(sources, i);
                if (Raw.getByte(source + SEEN) != 0) {
                    add(state(targets, i), Raw.getDouble(source), Raw.getDouble(source + LOST));
                }
            }
        }

        @Override
        public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
            FlatColumn results = FlatColumn.allocate(PrimitiveType.DOUBLE, count, scratch);
            for (int i = 0; i < count; i++) {
                double result = Raw.getDouble(state(groups, i));
                Raw.putDouble(
                        results.address(i), multiplies ? result : result + Raw.getDouble(state(groups, i) + LOST));
            }
            return nullUnlessSeen(results, groups, SEEN, scratch);
        }

        private void add(long state, double value, double lost) {
            double before = Raw.getDouble(state);
            if (multiplies) {
                Raw.putDouble(state, Raw.getByte(state + SEEN) == 0 ? value : before * value);
            } else {
                Raw.putDouble(state, before + value);
                Doubles.add(state + LOST, lost + lostIn(before, value));
            }
            Raw.putByte(state + SEEN, (byte) 1);
        }

        private static double lostIn(double left, double right) {
            double sum = left + right;
            double kept = sum - left;
            return (left - (sum - kept)) + (right - kept);
        }
    }
}
