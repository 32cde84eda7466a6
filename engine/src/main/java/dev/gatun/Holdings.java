package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Closing;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an engine must let go of when it closes: running queries, unread streams and unfinished files. */
final class Holdings {
    static final String CLOSED = "the engine is closed";

    interface Item {
        /** Stops and frees this, on any thread, even if its user is doing the same. */
        void abandon();
    }

    @FunctionalInterface
    interface Opener<T> {
        T open() throws IOException;
    }

    /** Has one resource, which any thread may close, and closes it at the latest with the engine. */
    final class Hold implements Item, AutoCloseable {
        private @Nullable AutoCloseable resource;

        /** Under the lock, so that an engine that is closing either finds the resource or prevents it. */
        synchronized <T extends AutoCloseable> T open(Opener<T> opener) throws IOException {
            checkOpen();
            T opened = opener.open();
            resource = opened;
            return opened;
        }

        @Override
        public synchronized void abandon() {
            if (resource != null) {
                Closing.all(List.of(resource));
            }
        }

        @Override
        public void close() {
            try {
                abandon();
            } finally {
                remove(this);
            }
        }
    }

    private final Set<Item> items = new LinkedHashSet<>();
    private volatile boolean closed;

    void checkOpen() {
        if (closed) {
            throw new GatunException(ErrorCode.CLOSED, CLOSED);
        }
    }

    /** If the engine has closed, abandons {@code item} and fails. */
    <T extends Item> T add(T item) {
        synchronized (this) {
            if (!closed) {
                items.add(item);
                return item;
            }
        }
        item.abandon();
        throw new GatunException(ErrorCode.CLOSED, CLOSED);
    }

    Hold hold() {
        return add(new Hold());
    }

    synchronized void remove(Item item) {
        items.remove(item);
    }

    /** Abandons every item, the newest first, and then throws the first failure. */
    void close() {
        List<Item> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(items);
            items.clear();
        }
        GatunException first = null;
        for (Item item : left.reversed()) {
            try {
                item.abandon();
            } catch (RuntimeException failure) {
                first = first == null ? GatunException.from(failure) : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
