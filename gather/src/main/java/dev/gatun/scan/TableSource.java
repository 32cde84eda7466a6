package dev.gatun.scan;

import dev.gatun.pipeline.Source;
import dev.gatun.type.Schema;
import java.util.List;

/** A table that can be scanned. {@code toString} names it in EXPLAIN. */
public interface TableSource {
    Schema schema();

    /**
     * A source of the given columns, in that order, with rows in the table's order. None has an {@link OpaqueType},
     * and the list may be empty. Reads nothing yet: the source binds to the data, and retains it, when a run begins.
     * Batches should decode a column only when asked, so that filters spare the work.
     */
    Source scan(List<Integer> columns);
}
