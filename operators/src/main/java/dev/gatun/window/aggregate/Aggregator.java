package dev.gatun.window.aggregate;

import dev.gatun.column.Column;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/** One way to compute an aggregate over frames. Any thread may call it. */
interface Aggregator {
    /** @param frames {@code count} of them, each in the same number of parts */
    Column compute(List<Spans> frames, int count, Slice slice);
}
