package dev.gatun.exchange;

import dev.gatun.memory.Retained;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes batches from whichever ring has them, each ring's in order. */
public final class Gather<T extends Retained> extends Inflow<T> {
    /** Rings to visit before the ready set is read again, so that a busy producer cannot shut others out. */
    private final BitSet round = new BitSet();

    private int current = -1;

    /** @param wake runs on a producer's thread when a {@link #poll} that gave null is worth repeating */
    public Gather(List<Ring<T>> rings, Runnable wake) {
        super(rings, wake);
    }

    @Override
    @Nullable
    T next() {
        while (true) {
            // Drain what one look at a ring's cursor showed, while its lines are in cache.
            while (current >= 0 && rings.get(current).hasCached()) {
                T item = rings.get(current).take();
                if (item != null) {
                    return item;
                }
            }
            if (current >= 0) {
                markReady(current);
                current = -1;
            }
            if (round.isEmpty()) {
                collectReady(round);
            }
            int ring = round.nextSetBit(0);
            if (ring < 0) {
                return null;
            }
            round.clear(ring);
            current = hasNext(ring) ? ring : -1;
        }
    }
}
