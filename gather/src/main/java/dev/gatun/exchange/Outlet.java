package dev.gatun.exchange;

import dev.gatun.memory.Retained;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A producer's end of a ring that always accepts: what one step makes waits here until the ring has room. */
public final class Outlet<T extends Retained> implements AutoCloseable {
    private record Entry<T>(@Nullable T item, long bytes, long position, long nextPosition) {}

    private final Ring<T>.Producer ring;
    private final ArrayDeque<Entry<T>> backlog = new ArrayDeque<>();
    private long position;

    public Outlet(Ring<T>.Producer ring) {
        this.ring = ring;
    }

    /** Takes over the caller's hold on {@code item}, which keeps about {@code bytes} alive. */
    public void send(T item, long bytes) {
        backlog.add(new Entry<>(item, bytes, position, position));
    }

    /** Items sent from now on belong to the chunk that starts at {@code start}. */
    public void beginChunk(long start) {
        position = start;
    }

    /** Where the present chunk starts. */
    public long position() {
        return position;
    }

    /** Says that the chunk has no more items, and where the one after it starts. */
    public void endChunk(long next) {
        Entry<T> last = backlog.peekLast();
        if (last != null && last.nextPosition() == position) {
            backlog.removeLast();
            backlog.add(new Entry<>(last.item(), last.bytes(), position, next));
        } else {
            backlog.add(new Entry<>(null, 0, position, next));
        }
    }

    /** Moves the backlog into the ring. If false, some is left, and the ring will wake the producer. */
    public boolean deliver() {
        for (Entry<T> entry = backlog.peek(); entry != null; entry = backlog.peek()) {
            if (!ring.offer(entry.item(), entry.bytes(), entry.position(), entry.nextPosition())) {
                return false;
            }
            backlog.remove();
        }
        return true;
    }

    public Traffic traffic() {
        return ring.traffic();
    }

    public boolean isAbandoned() {
        return ring.isAbandoned();
    }

    /** Drops what was not delivered, and ends the stream. */
    @Override
    public void close() {
        while (!backlog.isEmpty()) {
            T item = backlog.remove().item();
            if (item != null) {
                item.release();
            }
        }
        ring.close();
    }
}
