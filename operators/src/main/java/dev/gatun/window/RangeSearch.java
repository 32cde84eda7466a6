package dev.gatun.window;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.sort.KeyOrder;

/** Finds where the values of a RANGE frame's bound fall among the keys. Each search gallops from the last one's end. */
final class RangeSearch {
    private final SortKey order;
    private final FlatColumn keys;
    private final FlatColumn bounds;
    private final Layout layout;
    private final boolean isEnd;
    private final long invert;

    /** The bound being sought: its row, and unless it is wide its normal value, inverted for a descending order. */
    private int bound;

    private long value;

    /** @param isEnd whether keys that equal a bound come before its edge */
    RangeSearch(SortKey order, FlatColumn keys, FlatColumn bounds, boolean isEnd) {
        this.order = order;
        this.keys = keys;
        this.bounds = bounds;
        this.layout = keys.layout();
        this.isEnd = isEnd;
        this.invert = order.descending() ? -1 : 0;
    }

    /**
     * Writes the edge for each bound that is not null. The first is that of row {@code start}.
     *
     * @param direction -1 for PRECEDING, 1 for FOLLOWING
     */
    void findAll(int start, Spans partition, int direction, long edges) {
        int edge = start;
        for (int i = 0; i < bounds.size(); i++) {
            if (bounds.isNull(i)) {
                continue;
            }
            bound = i;
            value = layout.width() == 16 ? 0 : Normal.read(layout, bounds.address(), i) ^ invert;
            if (compare(start + i) * direction > 0) {
                WindowFrame.Kind kind = direction < 0 ? WindowFrame.Kind.PRECEDING : WindowFrame.Kind.FOLLOWING;
                throw Frames.badOffset(WindowFrame.Unit.RANGE, kind, "negative");
            }
            edge = find(partition.start(i), partition.end(i), partition.clamp(i, edge));
            Raw.putInt(edges + 4L * i, edge);
        }
    }

    private int find(int start, int end, int guess) {
        int low = start;
        int high = end;
        if (guess > low && !isBefore(guess - 1)) {
            high = guess - 1;
            for (long step = 1; step <= high - low && low < high; step *= 2) {
                int row = (int) (high - step);
                if (isBefore(row)) {
                    low = row + 1;
                    break;
                }
                high = row;
            }
        } else {
            low = guess;
            // Frames mostly move on by a row or two.
            for (int probes = 0; low < high; probes++) {
                int row = (int) Math.min(high - 1, low + (1L << probes >>> 3));
                if (!isBefore(row)) {
                    high = row;
                    break;
                }
                low = row + 1;
            }
        }
        while (low != high) {
            int middle = (low + high) >>> 1;
            if (isBefore(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBefore(int row) {
        return compare(row) < (isEnd ? 1 : 0);
    }

    /** -1, 0 or 1 as the row's key comes before, with or after the bound. */
    private int compare(int row) {
        return layout.width() == 16 || keys.isNull(row)
                ? Integer.signum(KeyOrder.compare(order, keys, row, bounds, bound))
                : Long.compare(Normal.read(layout, keys.address(), row) ^ invert, value);
    }
}
