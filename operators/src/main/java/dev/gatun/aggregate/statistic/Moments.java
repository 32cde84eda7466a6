package dev.gatun.aggregate.statistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import java.util.List;

/**
 * State: the count, the mean, and the sums of the powers of the distances from it, all doubles. A row is added as
 * Welford does and states are merged as Pébay does (2008), so that no large sums cancel.
 */
final class Moments extends Accumulator {
    private static final int MEAN = 8;
    private static final int SQUARES = 16;
    private static final int CUBES = 24;
    private static final int FOURTHS = 32;

    private final Statistic statistic;
    private final boolean ofShape;

    Moments(Place place, Statistic statistic) {
        super(place);
        this.statistic = statistic;
        this.ofShape = statistic.isOfShape();
    }

    @Override
    public int stateBytes() {
        return ofShape ? FOURTHS + 8 : CUBES;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        long values = batch.flat(column).address();
        long rows = defined.rowsUnlessAll();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            add(state(groups, row), Doubles.at(values, row));
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        int count = defined.count();
        if (count < Doubles.LEAST_REDUCED) {
            super.updateOne(batch, defined, group, memory, scratch);
            return;
        }
        long values = Doubles.dense(batch, column, defined, scratch);
        double mean = Doubles.mean(values, count);
        long part = scratch.allocate(stateBytes()).address();
        Raw.putDouble(part, count);
        Raw.putDouble(part + MEAN, mean);
        if (ofShape) {
            sumPowers(values, count, mean, part);
        } else {
            Raw.putDouble(part + SQUARES, Doubles.products(values, mean, values, mean, count));
        }
        merge(group + offset, part);
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            merge(state(targets, i), state(sources, i));
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn results = FlatColumn.allocate(PrimitiveType.DOUBLE, count, scratch);
        Output out = new Output(results, scratch);
        for (int i = 0; i < count; i++) {
            long state = state(groups, i);
            double n = Raw.getDouble(state);
            double squares = Raw.getDouble(state + SQUARES);
            out.moveTo(i);
            if (!statistic.isDefined(n, squares)) {
                out.setNull();
            } else if (ofShape) {
                out.floating(statistic.of(n, squares, Raw.getDouble(state + CUBES), Raw.getDouble(state + FOURTHS)));
            } else {
                out.floating(statistic.of(n, squares, 0, 0));
            }
        }
        return out.finish(null, List.of());
    }

    private void add(long state, double value) {
        double n = Raw.getDouble(state) + 1;
        double distance = value - Raw.getDouble(state + MEAN);
        double step = distance / n;
        double mean = Raw.getDouble(state + MEAN) + step;
        double square = distance * (value - mean);
        if (ofShape && n > 1) {
            double squares = Raw.getDouble(state + SQUARES);
            double cubes = Raw.getDouble(state + CUBES);
            Doubles.add(state + FOURTHS, step * (step * (square * (n * n - 3 * n + 3) + 6 * squares) - 4 * cubes));
            Doubles.add(state + CUBES, step * (square * (n - 2) - 3 * squares));
        }
        Raw.putDouble(state, n);
        Raw.putDouble(state + MEAN, mean);
        Doubles.add(state + SQUARES, square);
    }

    private static void sumPowers(long values, int count, double mean, long state) {
        double squares = 0;
        double cubes = 0;
        double fourths = 0;
        for (int i = 0; i < count; i++) {
            double distance = Doubles.at(values, i) - mean;
            double square = distance * distance;
            squares += square;
            cubes += square * distance;
            fourths += square * square;
        }
        Raw.putDouble(state + SQUARES, squares);
        Raw.putDouble(state + CUBES, cubes);
        Raw.putDouble(state + FOURTHS, fourths);
    }

    private void merge(long target, long source) {
        double own = Raw.getDouble(target);
        double other = Raw.getDouble(source);
        if (own == 0) {
            Raw.copy(source, target, stateBytes());
        } else if (other != 0) {
            double gap = Raw.getDouble(source + MEAN) - Raw.getDouble(target + MEAN);
            double step = gap / (own + other);
            double square = gap * step * own * other;
            if (ofShape) {
                mergeShape(target, source, step, square);
            }
            Raw.putDouble(target, own + other);
            Doubles.add(target + MEAN, step * other);
            Doubles.add(target + SQUARES, Raw.getDouble(source + SQUARES) + square);
        }
    }

    private static void mergeShape(long target, long source, double step, double square) {
        double a = Raw.getDouble(target);
        double b = Raw.getDouble(source);
        double squaresA = Raw.getDouble(target + SQUARES);
        double squaresB = Raw.getDouble(source + SQUARES);
        double cubesB = Raw.getDouble(source + CUBES);
        double even = square * (a * a - a * b + b * b) + 6 * (a * a * squaresB + b * b * squaresA);
        double odd = 4 * (a * cubesB - b * Raw.getDouble(target + CUBES));
        Doubles.add(target + FOURTHS, Raw.getDouble(source + FOURTHS) + step * (step * even + odd));
        Doubles.add(target + CUBES, cubesB + step * (square * (a - b) + 3 * (a * squaresB - b * squaresA)));
    }
}
