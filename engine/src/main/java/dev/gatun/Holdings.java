package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Closing;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an engine must let go of when it closes: running queries, unread streams and unfinished files. */
final class Holdings {
    static final String CLOSED = "the engine is closed";

    interface Item {
        /** Stops and frees this, on any thread, even if its user is doing the same. */
        void abandon();
    }

    /** Closes what it holds, unless the engine has. */
    interface Hold extends AutoCloseable {
        @Override
        void close();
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

    /** Takes over {@code resource}, which any thread may close, and more than once. */
    Hold hold(AutoCloseable resource) {
        Item item = add(() -> Closing.all(List.of(resource)));
        return () -> {
            remove(item);
            item.abandon();
        };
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
