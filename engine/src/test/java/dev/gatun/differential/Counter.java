package dev.gatun.differential;

import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.error.GatunException;
import java.time.Duration;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * Sizes up the parts of a query while it is being made. It decides only which queries are asked, and so may use Gatun,
 * which plans such queries several times as fast as DuckDB.
 */
final class Counter implements AutoCloseable {
    private static final long HUGE = Integer.MAX_VALUE / 4;

    private final BufferAllocator allocator = new RootAllocator();
    private final Gatun engine = Gatun.builder()
            .threads(1)
            .memoryLimit("1GB")
            .timeout(Duration.ofMinutes(1))
            .open();

    void load(String name, Table table, Dice dice) {
        engine.register(name, new TableReader(table, TableReader.Encodings.PLAIN, table::rows, dice, allocator));
    }

    /** The one value of a query, or a huge number if it cannot be computed. */
    long count(String query) {
        try (RowCursor cursor = engine.sql(query).cursor()) {
            cursor.next();
            return cursor.getLong(0);
        } catch (GatunException failure) {
            if (!Trial.isAboutValues(failure)) {
                throw new AssertionError("in counting\n" + query + "\n" + failure, failure);
            }
            return HUGE;
        }
    }

    @Override
    public void close() {
        engine.close();
        allocator.close();
    }
}
