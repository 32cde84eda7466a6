package dev.gatun.scan;

import dev.gatun.pipeline.Source;
import dev.gatun.type.Schema;
import java.util.List;
import java.util.Optional;

/** A table that can be scanned. {@code toString} names it in EXPLAIN. */
public interface TableSource {
    Schema schema();

    /**
     * A source of the given columns, in that order, with rows in the table's order. None has an {@link OpaqueType},
     * and the list may be empty. Reads nothing yet: the source binds to the data, and retains it, when a run begins.
     * Batches should decode a column only when asked, so that filters spare the work.
     */
    Source scan(List<Integer> columns);

    /** As {@link #scan(List)}, but free to leave out rows that one of {@code filters} excludes. */
    default Source scan(List<Integer> columns, List<ScanFilter> filters) {
        return scan(columns);
    }

    /** Of the data as it is now. Quick after the first call, and absent if nothing can be known without a scan. */
    default Optional<Statistics> statistics() {
        return Optional.empty();
    }
}
