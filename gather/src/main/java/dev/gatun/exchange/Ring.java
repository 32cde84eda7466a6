package dev.gatun.exchange;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A queue of whole batches from one producer to one consumer, bounded in slots and in bytes. Cursors and slot
 * headers are native; the batches' handles sit in a parallel array. Each side is used by one thread at a time and
 * must be closed; whichever closes last frees the ring and any batch left in it.
 *
 * <p>Each slot carries the range of source positions that it stands for, so that an {@link OrderedGather} can put
 * several rings back in order.
 */
public final class Ring<T extends Retained> {
    // 128 bytes apart, since processors fetch cache lines in pairs.
    private static final long TAIL = 0;
    private static final long HEAD = 128;
    private static final long TAKEN_BYTES = HEAD + 8;
    private static final long HEADERS = 256;

    private static final long HEADER_BYTES = 24;
    private static final long POSITION = 0;
    private static final long NEXT_POSITION = 8;
    /** The bytes of this slot and all before it. */
    private static final long BYTES_THROUGH = 16;

    private final Buffer control;
    private final long base;
    private final @Nullable Object[] handles;
    private final AtomicInteger openSides = new AtomicInteger(2);
    private final AtomicBoolean producerWaits = new AtomicBoolean();
    private final AtomicBoolean consumerWaits = new AtomicBoolean();
    private final Producer producer = new Producer();
    private final Consumer consumer = new Consumer();

    private volatile int slotLimit;
    private volatile long byteLimit;
    private volatile boolean producerClosed;
    private volatile boolean consumerClosed;
    private volatile @Nullable Throwable failure;
    private volatile Runnable wakeProducer = () -> {};
    private volatile Runnable wakeConsumer = () -> {};

    /**
     * @param slots how many batches fit at first
     * @param bytes no batch is accepted while this much is in the ring
     * @param capacity how many slots it can {@linkplain Consumer#grow grow} to: a power of two
     */
    public Ring(MemoryPool pool, int slots, long bytes, int capacity) {
        if (Integer.bitCount(capacity) != 1 || slots < 1 || slots > capacity || bytes < 1) {
            throw new IllegalArgumentException(
                    "slots %d, bytes %d, capacity %d do not make a ring".formatted(slots, bytes, capacity));
        }
        this.handles = new Object[capacity];
        this.slotLimit = slots;
        this.byteLimit = bytes;
        this.control = pool.allocate(HEADERS + HEADER_BYTES * capacity);
        this.base = control.address();
        Raw.fill(base, HEADERS, (byte) 0);
    }

    public Producer producer() {
        return producer;
    }

    public Consumer consumer() {
        return consumer;
    }

    private int slot(long cursor) {
        return (int) cursor & (handles.length - 1);
    }

    private long header(long cursor) {
        return base + HEADERS + HEADER_BYTES * slot(cursor);
    }

    @SuppressWarnings("unchecked")
    private @Nullable T removeHandle(long cursor) {
        T item = (T) handles[slot(cursor)];
        handles[slot(cursor)] = null;
        return item;
    }

    /** Takes an announcement back, and says whether there was one: of two that race, one does the waking. */
    private static boolean claim(AtomicBoolean waits) {
        return waits.get() && waits.getAndSet(false);
    }

    private void closeSide() {
        if (openSides.decrementAndGet() == 0) {
            // The producer may have published after the consumer closed, without having seen it.
            consumer.dropPublished();
            control.release();
        }
    }

    /** The side that fills the ring. */
    public final class Producer implements AutoCloseable {
        private long tail;
        private long sentBytes;
        private long cachedHead;
        private long cachedTakenBytes;
        private long batches;
        private long stalls;
        private long wakeUps;

        private Producer() {}

        /** Sets what runs, on the consumer's thread, when a refused {@link #offer} is worth trying again. */
        public void onWake(Runnable wake) {
            wakeProducer = wake;
        }

        /**
         * Hands over the caller's hold on {@code item}. If the ring is full it returns false instead, and the
         * producer is woken once a quarter of it is free. Once the consumer has closed, items are dropped.
         *
         * @param item null to move the position alone
         * @param nextPosition equal to {@code position} unless this is the last slot of a chunk
         */
        public boolean offer(@Nullable T item, long bytes, long position, long nextPosition) {
            if (producerClosed) {
                throw new IllegalStateException("the producer is closed");
            }
            if (!hasRoom() && !awaitRoom()) {
                stalls++;
                return false;
            }
            if (consumerClosed) {
                if (item != null) {
                    item.release();
                }
                return true;
            }
            long header = header(tail);
            sentBytes += bytes;
            batches += item == null ? 0 : 1;
            Raw.putLong(header + POSITION, position);
            Raw.putLong(header + NEXT_POSITION, nextPosition);
            Raw.putLong(header + BYTES_THROUGH, sentBytes);
            handles[slot(tail)] = item;
            Raw.putLongRelease(base + TAIL, ++tail);
            VarHandle.fullFence();
            if (claim(consumerWaits)) {
                wakeUps++;
                wakeConsumer.run();
            }
            return true;
        }

        /** Right once both sides have closed. */
        public Traffic traffic() {
            return new Traffic(1, batches, stalls, consumer.stalls, wakeUps + consumer.wakeUps);
        }

        /** Whether the consumer has closed, so that there is no point in producing more. */
        public boolean isAbandoned() {
            return consumerClosed;
        }

        /** Closes, and makes the consumer throw {@code cause} at once, ahead of any batch still in the ring. */
        public void fail(Throwable cause) {
            if (!producerClosed) {
                failure = cause;
                close();
            }
        }

        /** Ends the stream. The consumer still gets every batch offered. */
        @Override
        public void close() {
            if (!producerClosed) {
                producerClosed = true;
                closeSide();
                wakeConsumer.run();
            }
        }

        private boolean hasRoom() {
            return tail - cachedHead < slotLimit && sentBytes - cachedTakenBytes < byteLimit;
        }

        private boolean refreshRoom() {
            cachedHead = Raw.getLongAcquire(base + HEAD);
            cachedTakenBytes = Raw.getLongAcquire(base + TAKEN_BYTES);
            return hasRoom() || consumerClosed;
        }

        private boolean awaitRoom() {
            if (refreshRoom()) {
                return true;
            }
            producerWaits.set(true);
            VarHandle.fullFence();
            // Re-read after announcing the wait: the consumer may have made room in between and seen no waiter.
            if (refreshRoom()) {
                producerWaits.set(false);
                return true;
            }
            return false;
        }
    }

    /** The side that empties the ring. */
    public final class Consumer implements AutoCloseable {
        private long head;
        private long takenBytes;
        private long cachedTail;
        private long stalls;
        private long wakeUps;
        private boolean drained;

        private Consumer() {}

        /** Sets what runs, on the producer's thread, when there is news after {@link #hasNext} said no. */
        public void onWake(Runnable wake) {
            wakeConsumer = wake;
        }

        /**
         * Whether a slot can be taken. If not, the ring {@linkplain #isDrained is drained} or the consumer will be
         * woken.
         *
         * @throws GatunException if the producer failed
         */
        public boolean hasNext() {
            if (consumerClosed) {
                throw new IllegalStateException("the consumer is closed");
            }
            boolean found = hasCached() || refresh() || announceWait();
            stalls += found || drained ? 0 : 1;
            checkFailure();
            return found;
        }

        /** Whether {@link #hasNext} has found that the producer closed and every slot is taken. */
        public boolean isDrained() {
            return drained;
        }

        /** The position of the slot that {@link #hasNext} found. */
        public long position() {
            return Raw.getLong(foundHeader() + POSITION);
        }

        public long nextPosition() {
            return Raw.getLong(foundHeader() + NEXT_POSITION);
        }

        /** Takes the slot that {@link #hasNext} found, and the hold on its item if it has one. */
        public @Nullable T take() {
            takenBytes = Raw.getLong(foundHeader() + BYTES_THROUGH);
            T item = removeHandle(head);
            Raw.putLongRelease(base + TAKEN_BYTES, takenBytes);
            Raw.putLongRelease(base + HEAD, ++head);
            VarHandle.fullFence();
            if (producerWaits.get() && isQuarterFree() && claim(producerWaits)) {
                wakeUps++;
                wakeProducer.run();
            }
            return item;
        }

        /** Doubles the bounds of a ring whose producer is blocked, if {@code budget} pays for it. */
        public void grow(RingBudget budget) {
            if (!producerWaits.get() || consumerClosed) {
                return;
            }
            refresh();
            boolean needsSlots = cachedTail - head >= slotLimit;
            if ((needsSlots && slotLimit == handles.length) || !budget.spend(heldBytes())) {
                return;
            }
            slotLimit = Math.clamp(2 * (cachedTail - head), slotLimit, handles.length);
            byteLimit = Math.max(byteLimit, 2 * heldBytes());
            if (claim(producerWaits)) {
                wakeUps++;
                wakeProducer.run();
            }
        }

        /** Drops what is in the ring, and tells the producer to stop. */
        @Override
        public void close() {
            if (!consumerClosed) {
                consumerClosed = true;
                dropPublished();
                closeSide();
                wakeProducer.run();
            }
        }

        boolean hasCached() {
            return head < cachedTail;
        }

        @Nullable
        Throwable failure() {
            return failure;
        }

        private void checkFailure() {
            Throwable cause = failure;
            if (cause != null) {
                throw GatunException.from(cause);
            }
        }

        private boolean refresh() {
            cachedTail = Raw.getLongAcquire(base + TAIL);
            return hasCached();
        }

        private boolean announceWait() {
            consumerWaits.set(true);
            VarHandle.fullFence();
            // Read before the cursor: a producer publishes its last batch first, and closes second.
            boolean ended = producerClosed;
            // Re-read after announcing the wait: the producer may have published in between and seen no waiter.
            if (refresh()) {
                consumerWaits.set(false);
                return true;
            }
            drained = ended;
            return false;
        }

        private long foundHeader() {
            if (!hasCached()) {
                throw new IllegalStateException("hasNext has found no slot");
            }
            return header(head);
        }

        private long heldBytes() {
            return hasCached() ? Raw.getLong(header(cachedTail - 1) + BYTES_THROUGH) - takenBytes : 0;
        }

        private boolean isQuarterFree() {
            refresh();
            return 4 * (cachedTail - head) <= 3L * slotLimit && heldBytes() <= byteLimit - Math.ceilDiv(byteLimit, 4);
        }

        private void dropPublished() {
            for (refresh(); hasCached(); head++) {
                T item = removeHandle(head);
                if (item != null) {
                    item.release();
                }
            }
        }
    }
}
