package dev.gatun.scan;

import dev.gatun.column.FlatColumn;
import dev.gatun.pipeline.Run;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the query will do with one scanned column, so that a source can skip a chunk whose bounds rule every row out.
 * Only a hint: the rows that a source gives are filtered again.
 *
 * @param column a position among the scanned columns
 * @param range never widens during a run, but may tighten. Safe from any thread, once the scan has begun
 */
public record ScanFilter(
        int column,
        Function<Run, ValueRange> range,
        @Nullable Hint hint) {
    public ScanFilter(int column, Function<Run, ValueRange> range) {
        this(column, range, null);
    }

    /** What a source with an index can use besides the range. */
    public sealed interface Hint {}

    /** Only rows with one of a join's keys count. They come in lane form, or as null if they rule nothing out. */
    public record Keys(Function<Run, @Nullable FlatColumn> values) implements Hint {}

    /** Only so many rows count: the first in the column's order, and any that tie with them. */
    public record First(long rows, boolean descending, boolean nullsFirst) implements Hint {}
}
