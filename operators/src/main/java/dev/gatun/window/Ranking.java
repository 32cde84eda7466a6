package dev.gatun.window;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;

/** The functions of a row's place in its partition. */
final class Ranking implements Computation {
    private final WindowCall.Builtin call;
    private final Marks partitions;
    /** The partitions again, for a function that ignores ties. */
    private final Marks peers;

    Ranking(WindowCall.Builtin call, Block block) {
        this.call = call;
        this.partitions = block.partitions();
        this.peers = call.function() == WindowFunction.ROW_NUMBER || call.function() == WindowFunction.NTILE
                ? partitions
                : block.peers();
    }

    @Override
    public Column compute(Slice slice) {
        FlatColumn result = FlatColumn.allocate(call.type(), slice.count, slice.scratch);
        long to = result.address();
        Spans partition = slice.around(partitions);
        switch (call.function()) {
            case ROW_NUMBER -> rowNumbers(partition, slice.start, slice.count, to);
            case RANK -> ranks(partition, slice.around(peers), slice.count, to);
            case DENSE_RANK -> denseRanks(partition, slice.start, slice.count, to);
            case PERCENT_RANK -> percentRanks(partition, slice.around(peers), slice.count, to);
            case CUME_DIST -> distribution(partition, slice.around(peers), slice.count, to);
            default -> {
                FlatColumn buckets = slice.evaluate(call.arguments().getFirst());
                tiles(partition, slice.start, buckets, to);
                return result.withValidity(buckets.validity());
            }
        }
        return result;
    }

    private static void rowNumbers(Spans partition, int start, int count, long to) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 8L * i, start + i - partition.start(i) + 1L);
        }
    }

    private static void ranks(Spans partition, Spans tied, int count, long to) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 8L * i, tied.start(i) - partition.start(i) + 1L);
        }
    }

    private void denseRanks(Spans partition, int start, int count, long to) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 8L * i, peers.before(start + i + 1) - peers.before(partition.start(i)));
        }
    }

    private static void percentRanks(Spans partition, Spans tied, int count, long to) {
        for (int i = 0; i < count; i++) {
            double others = Math.max(1, partition.end(i) - partition.start(i) - 1);
            Raw.putDouble(to + 8L * i, (tied.start(i) - partition.start(i)) / others);
        }
    }

    private static void distribution(Spans partition, Spans tied, int count, long to) {
        for (int i = 0; i < count; i++) {
            double rows = partition.end(i) - partition.start(i);
            Raw.putDouble(to + 8L * i, (tied.end(i) - partition.start(i)) / rows);
        }
    }

    /** The first buckets have one row more than the rest. */
    private static void tiles(Spans partition, int start, FlatColumn buckets, long to) {
        for (int i = 0; i < buckets.size(); i++) {
            long wanted = buckets.isNull(i) ? 1 : Raw.getLong(buckets.address() + 8L * i);
            if (wanted <= 0) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "the argument of ntile must be greater than zero: " + wanted);
            }
            int rows = partition.end(i) - partition.start(i);
            int place = start + i - partition.start(i);
            int count = (int) Math.min(wanted, rows);
            int smaller = rows / count;
            int larger = rows - smaller * count;
            int bucket = place < larger * (smaller + 1) ? place / (smaller + 1) : (place - larger) / smaller;
            Raw.putLong(to + 8L * i, bucket + 1L);
        }
    }
}
