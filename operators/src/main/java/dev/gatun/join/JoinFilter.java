package dev.gatun.join;

import dev.gatun.column.FlatColumn;
import dev.gatun.join.index.KeyFilter;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ValueRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key of a join, as a test that left rows can be put to long before they reach the join. */
public record JoinFilter(Join join, int key) {
    public List<Pipeline<?>> waitsFor() {
        return join.waitsFor();
    }

    /** Null if the key rules nothing out in this run. */
    public @Nullable KeyFilter bind(Run run) {
        return join.table(run).filter(key);
    }

    /** The key of each right row, or null if the key rules nothing out. */
    public @Nullable FlatColumn keys(Run run) {
        return bind(run) == null ? null : join.table(run).keyColumn(key);
    }

    public boolean dropsEveryRow(Run run) {
        return join.table(run).size() == 0;
    }

    public ValueRange range(Run run) {
        KeyFilter filter = bind(run);
        return filter == null ? ValueRange.ALL : filter.range();
    }
}
