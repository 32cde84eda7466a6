package dev.gatun.exchange;

import dev.gatun.memory.Retained;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes batches in the order of their source. Producers must claim chunks in ascending order and, between them,
 * cover every position from 0. While the next chunk is late, the other rings grow.
 */
public final class OrderedGather<T extends Retained> extends Inflow<T> {
    private final RingBudget budget;
    /** Rings that may have a slot; the others have announced a wait or are drained. */
    private final BitSet candidates = new BitSet();

    private long expected;
    private int current;

    /** @param wake runs on a producer's thread when a {@link #poll} that gave null is worth repeating */
    public OrderedGather(List<Ring<T>> rings, RingBudget budget, Runnable wake) {
        super(rings, wake);
        this.budget = budget;
    }

    @Override
    @Nullable
    T next() {
        while ((candidates.get(current) && holdsExpected(current)) || findExpected()) {
            expected = rings.get(current).nextPosition();
            T item = rings.get(current).take();
            if (item != null) {
                return item;
            }
        }
        if (!candidates.isEmpty()) {
            checkNoGap();
            grow(budget);
        }
        return null;
    }

    private boolean findExpected() {
        collectReady(candidates);
        for (int ring = candidates.nextSetBit(0); ring >= 0; ring = candidates.nextSetBit(ring + 1)) {
            if (holdsExpected(ring)) {
                current = ring;
                return true;
            }
        }
        return false;
    }

    private boolean holdsExpected(int ring) {
        if (hasNext(ring)) {
            return rings.get(ring).position() == expected;
        }
        candidates.clear(ring);
        return false;
    }

    private void checkNoGap() {
        for (int ring = 0; ring < rings.size(); ring++) {
            if (!candidates.get(ring) && !rings.get(ring).isDrained()) {
                return;
            }
        }
        throw new IllegalStateException("no producer has the chunk at position " + expected);
    }
}
