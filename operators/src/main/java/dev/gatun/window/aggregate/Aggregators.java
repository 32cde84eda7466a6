package dev.gatun.window.aggregate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.aggregate.holistic.Frequency;
import dev.gatun.aggregate.holistic.Quantile;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.window.Block;
import dev.gatun.window.Computation;
import dev.gatun.window.Frames;
import dev.gatun.window.WindowCall;
import org.jspecify.annotations.Nullable;

/** Chooses how to compute an aggregate over its frames. */
public final class Aggregators {
    private Aggregators() {}

    public static Computation of(WindowCall.Aggregate aggregate, Block block) {
        Frames frames = block.frames(aggregate.frame());
        AggregateCall call = aggregate.call();
        AggregateFunction function = call.function();
        if (!aggregate.distinct().isEmpty() && !aggregate.frame().startsWithPartition()) {
            return function == BasicAggregate.COUNT_NULLS && hasOneNull(aggregate)
                    ? overEachFrame(frames, new Counts(call, new ReadRows(aggregate, block), 1, block))
                    : new DistinctFrames(frames, slidingDistinct(aggregate, block));
        }
        ReadRows rows = new ReadRows(aggregate, block);
        if (BasicAggregate.isCount(function)) {
            return overEachFrame(frames, new Counts(call, rows, Integer.MAX_VALUE, block));
        } else if (PrefixSums.canSum(call)) {
            return overEachFrame(frames, new PrefixSums(call, rows, block));
        }
        boolean moves = !aggregate.frame().isWholePartition(!block.order().isEmpty());
        Aggregator ranking =
                moves && aggregate.distinct().isEmpty() && call.order().isEmpty()
                        ? overRankedValues(
                                call, new Tiles(block, call.arguments(), call.filter(), true, aggregate.frame()))
                        : null;
        return new DistinctFrames(frames, ranking != null ? ranking : new Chains(new States(call, rows, block), block));
    }

    /** For the aggregates whose states would hold all of a frame's values. */
    private static @Nullable Aggregator overRankedValues(AggregateCall call, Tiles tiles) {
        return switch (call.function()) {
            case Quantile quantile when quantile.kind() != Quantile.Kind.MAD -> new MovingQuantiles(quantile, tiles);
            case Quantile _
            when Layout.of(call.type()).width() <= Long.BYTES ->
                tiles.sliding(MovingDeviation.class, tile -> new MovingDeviation(tile, (FlatColumn) tiles.column()));
            case Frequency.MODE -> tiles.sliding(MovingMode.class, tile -> new MovingMode(tile, tiles.column()));
            case Frequency.ENTROPY -> tiles.sliding(MovingEntropy.class, MovingEntropy::new);
            default -> null;
        };
    }

    /** Whether DISTINCT leaves at most one of the rows that pass the filter and whose argument is null. */
    private static boolean hasOneNull(WindowCall.Aggregate aggregate) {
        return aggregate.call().expressions().containsAll(aggregate.distinct());
    }

    private static Aggregator slidingDistinct(WindowCall.Aggregate aggregate, Block block) {
        AggregateCall call = aggregate.call();
        Tiles tiles = new Tiles(block, aggregate.distinct(), call.filter(), false, aggregate.frame());
        if (call.function() == BasicAggregate.COUNT_ROWS) {
            return tiles.sliding(DistinctCount.class, DistinctCount::new);
        }
        States states = new States(call, new ReadRows(aggregate, block), block);
        return tiles.sliding(states, tile -> new DistinctStates(tile, states));
    }

    /** For what is too quick to repay looking for repeated frames. */
    private static Computation overEachFrame(Frames frames, Aggregator aggregator) {
        return slice -> aggregator.compute(slice.frame(frames), slice.count, slice);
    }
}
