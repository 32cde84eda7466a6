package dev.gatun.bench.query;

import java.io.IOException;
import org.apache.arrow.vector.ipc.ArrowReader;

/** An engine that is timed. Nothing of one run of a query may be kept for the next by the benchmark. */
public interface Contender extends AutoCloseable {
    /** A short name, for a column's heading. */
    String name();

    /** Not timed. */
    void load(Table table) throws IOException;

    /** Runs a statement that gives no rows. */
    void execute(String sql) throws IOException;

    /** Runs {@code query} from its text, and lends its result to {@code consumer}. */
    <T> T run(Query query, ResultConsumer<T> consumer) throws IOException;

    @Override
    void close();

    @FunctionalInterface
    interface ResultConsumer<T> {
        T consume(ArrowReader result) throws IOException;
    }

    /** Takes every batch, and returns the number of rows. */
    static long drain(ArrowReader result) throws IOException {
        long rows = 0;
        while (result.loadNextBatch()) {
            rows += result.getVectorSchemaRoot().getRowCount();
        }
        return rows;
    }
}
