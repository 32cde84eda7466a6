package dev.gatun.exchange;

import dev.gatun.column.Bits;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Retained;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * The consuming end of several rings, read as one stream by one thread at a time. Producers mark their ring in a
 * ready set when they have news, so that idle rings are never polled.
 */
public abstract sealed class Inflow<T extends Retained> implements Feed<T> permits Gather, OrderedGather {
    final List<Ring<T>.Consumer> rings;
    private final AtomicLongArray ready;
    private final BitSet drained = new BitSet();
    private volatile @Nullable Throwable failure;

    Inflow(List<Ring<T>> sources, Runnable wake) {
        this.rings = sources.stream().map(Ring::consumer).toList();
        this.ready = new AtomicLongArray(Bits.words(rings.size()));
        for (int index = 0; index < rings.size(); index++) {
            int ring = index;
            rings.get(ring).onWake(() -> {
                markReady(ring);
                wake.run();
            });
            // It may have had news before it could tell us.
            markReady(ring);
        }
    }

    @Override
    public final @Nullable T poll() {
        Throwable cause = failure;
        if (cause != null) {
            throw GatunException.from(cause);
        }
        return next();
    }

    @Override
    public final boolean isFinished() {
        return drained.cardinality() == rings.size();
    }

    @Override
    public final void grow(RingBudget budget) {
        rings.forEach(ring -> ring.grow(budget));
    }

    @Override
    public final void close() {
        rings.forEach(ring -> ring.close());
    }

    abstract @Nullable T next();

    /** Whether the ring has a slot to take. If not, it will mark itself ready when that changes. */
    final boolean hasNext(int ring) {
        if (rings.get(ring).hasNext()) {
            return true;
        }
        drained.set(ring, rings.get(ring).isDrained());
        return false;
    }

    /** Moves the ready set into {@code into}. */
    final void collectReady(BitSet into) {
        for (int word = 0; word < ready.length(); word++) {
            for (long bits = ready.get(word) == 0 ? 0 : ready.getAndSet(word, 0); bits != 0; bits &= bits - 1) {
                into.set(64 * word + Long.numberOfTrailingZeros(bits));
            }
        }
    }

    final void markReady(int ring) {
        Throwable cause = rings.get(ring).failure();
        if (cause != null) {
            failure = cause;
        }
        ready.getAndAccumulate(ring >>> 6, 1L << ring, (bits, bit) -> bits | bit);
    }
}
