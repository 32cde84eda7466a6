package dev.gatun.window.aggregate;

import dev.gatun.aggregate.holistic.Fraction;
import dev.gatun.aggregate.holistic.Interpolation;
import dev.gatun.aggregate.holistic.Quantile;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Exact quantiles of moving frames, from the values that a {@link WaveletMatrix} finds at their ranks. */
record MovingQuantiles(Quantile function, Tiles tiles) implements Aggregator {
    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        Scratch scratch = slice.scratch;
        WaveletMatrix matrix = tiles.covering(frames, count, slice).state(WaveletMatrix.class, WaveletMatrix::new);
        Column values = tiles.column();
        int[] sizes = matrix.counts(frames, count);
        Function<IntUnaryOperator, FlatColumn> ranked = rank -> {
            int[] places = new int[count];
            Arrays.setAll(places, i -> sizes[i] == 0 ? -1 : rank.applyAsInt(sizes[i]));
            Column picked = matrix.select(frames, places, scratch).take(values);
            return Flatten.toLane(picked, Selection.all(count, scratch), scratch);
        };
        List<Fraction> fractions = function.fractions().each();
        FlatColumn results = function.fractions().allocate(values.type(), count, scratch);
        boolean discrete = function.kind() == Quantile.Kind.QUANTILE_DISC;
        for (int index = 0; index < fractions.size(); index++) {
            Fraction fraction = fractions.get(index);
            FlatColumn before = ranked.apply(discrete ? fraction::discreteRank : fraction::rankBefore);
            FlatColumn after = discrete ? before : ranked.apply(fraction::rankAfter);
            for (int i = 0; i < count; i++) {
                if (sizes[i] > 0) {
                    double share = discrete ? 0 : fraction.share(sizes[i]);
                    interpolate(before, after, i, share, results, i * fractions.size() + index);
                }
            }
            results = results.withStrings(before.strings());
        }
        Buffer validity = Bits.filled(count, false, scratch);
        for (int i = 0; i < count; i++) {
            Bits.set(validity.address(), i, sizes[i] > 0);
        }
        return function.fractions().results(results, count, validity, scratch);
    }

    private static void interpolate(FlatColumn before, FlatColumn after, int row, double share, FlatColumn to, int at) {
        Layout layout = to.layout();
        if (layout.width() == 16) {
            Interpolation.between(to.type(), before.address(row), after.address(row), share, to.address(at));
        } else {
            long low = Normal.read(layout, before.address(), row);
            long high = Normal.read(layout, after.address(), row);
            Normal.write(layout, to.address(), at, Interpolation.between(to.type(), low, high, share));
        }
    }
}
