package dev.gatun;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.pipeline.Results;
import dev.gatun.type.Schema;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A running query, and its hold on the tables that it names. Any thread may close it. */
final class Query implements AutoCloseable, Holdings.Item {
    private final Schema schema;
    private final ZoneId zone;
    private final Results<ArrowBlock> results;
    private final Lease tables;
    private final Holdings holdings;
    private volatile @Nullable String closedBecause;

    Query(Schema schema, ZoneId zone, Results<ArrowBlock> results, Lease tables, Holdings holdings) {
        this.schema = schema;
        this.zone = zone;
        this.results = results;
        this.tables = tables;
        this.holdings = holdings;
    }

    Schema schema() {
        return schema;
    }

    ZoneId zone() {
        return zone;
    }

    Results<ArrowBlock> results() {
        return results;
    }

    void checkOpen() {
        String reason = closedBecause;
        if (reason != null) {
            throw new GatunException(ErrorCode.CLOSED, reason);
        }
    }

    /** Lends the next block to {@code reader}; false after the last. Frees everything at the end or on a failure. */
    boolean next(Consumer<ArrowBlock> reader) {
        ArrowBlock block = null;
        try {
            block = results.next();
            if (block != null) {
                reader.accept(block);
            }
            return block != null;
        } finally {
            if (block != null) {
                block.release();
            } else {
                free();
            }
        }
    }

    /** Lends each block to {@code reader}, and returns the number of rows. */
    long forEach(Consumer<ArrowBlock> reader) {
        AtomicLong rows = new AtomicLong();
        Consumer<ArrowBlock> counting = reader.andThen(block -> rows.addAndGet(block.rows()));
        while (next(counting)) {
            checkOpen();
        }
        return rows.get();
    }

    @Override
    public void close() {
        stop("the result is closed");
    }

    @Override
    public void abandon() {
        stop(Holdings.CLOSED);
    }

    private void stop(String reason) {
        if (closedBecause == null) {
            closedBecause = reason;
            results.cancel(GatunException.closing(reason));
        }
        free();
    }

    private void free() {
        try (tables) {
            results.close();
        } finally {
            holdings.remove(this);
        }
    }
}
