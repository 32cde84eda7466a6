package dev.gatun.window.aggregate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.window.Block;
import dev.gatun.window.Computation;
import dev.gatun.window.Frames;
import dev.gatun.window.WindowCall;

/** Chooses how to compute an aggregate over its frames. */
public final class Aggregators {
    private Aggregators() {}

    public static Computation of(WindowCall.Aggregate aggregate, Block block) {
        Frames frames = block.frames(aggregate.frame());
        AggregateCall call = aggregate.call();
        if (!aggregate.distinct().isEmpty() && !aggregate.frame().startsWithPartition()) {
            return new DistinctFrames(frames, slidingDistinct(aggregate, block));
        }
        ReadRows rows = new ReadRows(aggregate, block);
        if (BasicAggregate.isCount(call.function())) {
            return overEachFrame(frames, new Counts(call, rows, block));
        } else if (PrefixSums.canSum(call)) {
            return overEachFrame(frames, new PrefixSums(call, rows, block));
        }
        return new DistinctFrames(frames, new Chains(new States(call, rows, block), block));
    }

    private static Aggregator slidingDistinct(WindowCall.Aggregate aggregate, Block block) {
        AggregateCall call = aggregate.call();
        Tiles tiles = new Tiles(block, aggregate.distinct(), call.filter(), false, aggregate.frame());
        if (call.function() == BasicAggregate.COUNT_ROWS) {
            return (frames, count, slice) -> tiles.covering(frames, count, slice)
                    .state(DistinctCount.class, DistinctCount::new)
                    .compute(frames, count, slice);
        }
        States states = new States(call, new ReadRows(aggregate, block), block);
        return (frames, count, slice) -> tiles.covering(frames, count, slice)
                .state(states, tile -> new DistinctStates(tile, states))
                .compute(frames, count, slice);
    }

    /** For what is too quick to repay looking for repeated frames. */
    private static Computation overEachFrame(Frames frames, Aggregator aggregator) {
        return slice -> aggregator.compute(slice.frame(frames), slice.count, slice);
    }
}
