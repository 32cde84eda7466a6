package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Scratch;
import dev.gatun.syntax.Relation;
import dev.gatun.table.Load;
import dev.gatun.table.MemoryTable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Appends rows of Java values to a table. Each {@link #flush} adds the rows since the last, all or none. Values are
 * of the classes that {@link Expressions#lit} takes, one for each column in order, and are cast as INSERT casts them.
 * After any failure the rows since the last flush are gone, and the appender can go on.
 *
 * <p>Threads may share one through {@link #row}, but run faster with one each.
 */
public final class Appender implements AutoCloseable {
    private final Engine engine;
    private final MemoryTable table;
    private final Scratch memory;
    private final PendingRows pending;
    /** While there is one, this holds the table. */
    private @Nullable Load load;

    private boolean closed;

    Appender(Engine engine, MemoryTable table) {
        this.engine = engine;
        this.table = table;
        this.memory = new Scratch(engine.memory());
        this.pending = new PendingRows(table.schema(), engine.zone(), memory);
    }

    /** Adds a whole row. */
    public synchronized Appender row(@Nullable Object @Nullable ... values) {
        // Java passes a lone null as the array itself.
        for (Object value : values == null ? new Object[1] : values) {
            add(value);
        }
        return endRow();
    }

    /** Adds the next value of a row. */
    public synchronized Appender add(@Nullable Object value) {
        return guarded(() -> pending.add(JavaValues.toValue(value)));
    }

    public synchronized Appender add(long value) {
        return guarded(() -> pending.add(value));
    }

    public synchronized Appender add(double value) {
        return guarded(() -> pending.add(value));
    }

    /** Without this, Java would pass a float as a double, which has other digits. */
    public Appender add(float value) {
        return add((Object) value);
    }

    /** Without this, Java would pass a char as its number. */
    public Appender add(char value) {
        return add(String.valueOf(value));
    }

    /** Ends a row that has a value for each column. */
    public synchronized Appender endRow() {
        return guarded(() -> {
            pending.endRow();
            if (pending.isFull()) {
                pending.moveTo(load());
            }
        });
    }

    /** Commits the rows since the last flush, and returns their number. Every query that starts later sees them. */
    public synchronized long flush() {
        try {
            checkOpen();
            pending.moveTo(load());
            checkStillNamed();
            return load().commit();
        } finally {
            discard();
        }
    }

    /** Drops the rows since the last flush. */
    public synchronized void discard() {
        pending.clear();
        if (load != null) {
            load.close();
            load = null;
            table.release();
        }
    }

    /** Flushes what is left, and frees the appender's memory. */
    @Override
    public synchronized void close() {
        try (memory) {
            if (load != null || !pending.isEmpty()) {
                flush();
            }
        } finally {
            closed = true;
        }
    }

    private Appender guarded(Runnable step) {
        try {
            checkOpen();
            step.run();
            return this;
        } catch (RuntimeException failure) {
            discard();
            throw failure;
        }
    }

    private Load load() {
        if (load == null) {
            if (!table.tryRetain()) {
                throw gone();
            }
            load = new Load(table);
        }
        return load;
    }

    private void checkStillNamed() {
        try (Lease catalog = engine.lease()) {
            if (!catalog.find(table.toString()).equals(Optional.of(new Relation.Source(table)))) {
                throw gone();
            }
        }
    }

    private GatunException gone() {
        return new GatunException(ErrorCode.NOT_FOUND, "table \"" + table + "\" has been dropped or replaced");
    }

    private void checkOpen() {
        engine.holdings().checkOpen();
        if (closed) {
            throw new GatunException(ErrorCode.CLOSED, "the appender is closed");
        }
    }
}
