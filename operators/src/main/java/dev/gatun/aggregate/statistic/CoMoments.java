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

/** As {@link Moments}, for pairs. State: the count, two means, and three sums of products of distances from them. */
final class CoMoments extends Accumulator {
    private static final int MEAN_X = 8;
    private static final int MEAN_Y = 16;
    private static final int XX = 24;
    private static final int YY = 32;
    private static final int XY = 40;

    private final Regression function;
    private final int columnX;

    CoMoments(Place place, Regression function) {
        super(place);
        this.function = function;
        this.columnX = place.arguments().getLast();
    }

    @Override
    public int stateBytes() {
        return XY + 8;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection pairs = pairs(batch, selection, scratch);
        long xs = batch.flat(columnX).address();
        long ys = batch.flat(column).address();
        long rows = pairs.rowsUnlessAll();
        for (int i = 0; i < pairs.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            add(state(groups, row), Doubles.at(xs, row), Doubles.at(ys, row));
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection pairs = pairs(batch, selection, scratch);
        int count = pairs.count();
        if (count < Doubles.LEAST_REDUCED) {
            super.updateOne(batch, pairs, group, memory, scratch);
            return;
        }
        long xs = Doubles.dense(batch, columnX, pairs, scratch);
        long ys = Doubles.dense(batch, column, pairs, scratch);
        double meanX = Doubles.mean(xs, count);
        double meanY = Doubles.mean(ys, count);
        long part = scratch.allocate(stateBytes()).address();
        Raw.putDouble(part, count);
        Raw.putDouble(part + MEAN_X, meanX);
        Raw.putDouble(part + MEAN_Y, meanY);
        sumProducts(xs, ys, count, part);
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
        Output out = new Output(FlatColumn.allocate(PrimitiveType.DOUBLE, count, scratch), scratch);
        for (int i = 0; i < count; i++) {
            long state = state(groups, i);
            double n = Raw.getDouble(state);
            double xx = Raw.getDouble(state + XX);
            double xy = Raw.getDouble(state + XY);
            out.moveTo(i);
            if (function.isDefined(n, xx, xy)) {
                double meanX = Raw.getDouble(state + MEAN_X);
                out.floating(function.of(n, meanX, Raw.getDouble(state + MEAN_Y), xx, Raw.getDouble(state + YY), xy));
            } else {
                out.setNull();
            }
        }
        return out.finish(null, List.of());
    }

    private Selection pairs(Batch batch, Selection selection, Scratch scratch) {
        return defined(batch, selection, scratch).and(batch.flat(columnX).validity(), scratch);
    }

    private static void add(long state, double x, double y) {
        double n = Raw.getDouble(state) + 1;
        double gapX = x - Raw.getDouble(state + MEAN_X);
        double gapY = y - Raw.getDouble(state + MEAN_Y);
        double meanX = Raw.getDouble(state + MEAN_X) + gapX / n;
        double meanY = Raw.getDouble(state + MEAN_Y) + gapY / n;
        Raw.putDouble(state, n);
        Raw.putDouble(state + MEAN_X, meanX);
        Raw.putDouble(state + MEAN_Y, meanY);
        Doubles.add(state + XX, gapX * (x - meanX));
        Doubles.add(state + YY, gapY * (y - meanY));
        Doubles.add(state + XY, gapX * (y - meanY));
    }

    private static void sumProducts(long xs, long ys, int count, long state) {
        double meanX = Raw.getDouble(state + MEAN_X);
        double meanY = Raw.getDouble(state + MEAN_Y);
        double xx = 0;
        double yy = 0;
        double xy = 0;
        for (int i = 0; i < count; i++) {
            double x = Doubles.at(xs, i) - meanX;
            double y = Doubles.at(ys, i) - meanY;
            xx += x * x;
            yy += y * y;
            xy += x * y;
        }
        Raw.putDouble(state + XX, xx);
        Raw.putDouble(state + YY, yy);
        Raw.putDouble(state + XY, xy);
    }

    private void merge(long target, long source) {
        double own = Raw.getDouble(target);
        double other = Raw.getDouble(source);
        if (own == 0) {
            Raw.copy(source, target, stateBytes());
        } else if (other != 0) {
            double share = other / (own + other);
            double gapX = Raw.getDouble(source + MEAN_X) - Raw.getDouble(target + MEAN_X);
            double gapY = Raw.getDouble(source + MEAN_Y) - Raw.getDouble(target + MEAN_Y);
            Raw.putDouble(target, own + other);
            Doubles.add(target + MEAN_X, gapX * share);
            Doubles.add(target + MEAN_Y, gapY * share);
            Doubles.add(target + XX, Raw.getDouble(source + XX) + gapX * gapX * own * share);
            Doubles.add(target + YY, Raw.getDouble(source + YY) + gapY * gapY * own * share);
            Doubles.add(target + XY, Raw.getDouble(source + XY) + gapX * gapY * own * share);
        }
    }
}
