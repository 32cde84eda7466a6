package dev.gatun.memory;

import java.util.Comparator;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The registry of live ranges behind {@code -Dgatun.checkAccess=true}. */
final class AccessCheck {
    private static final int RECENT = 16;
    private static final AtomicLong SERIALS = new AtomicLong();
    private static final ConcurrentSkipListSet<Range> LIVE = new ConcurrentSkipListSet<>(
            Comparator.<Range>comparingLong(range -> range.start).thenComparingLong(range -> range.serial));
    private static final ThreadLocal<AccessCheck> OF_THREAD = ThreadLocal.withInitial(AccessCheck::new);

    private final @Nullable Range[] recent = new Range[RECENT];
    private int replaced;

    private AccessCheck() {}

    static Range register(long start, long bytes) {
        Range range = new Range(start, bytes, SERIALS.getAndIncrement());
        LIVE.add(range);
        return range;
    }

    static void unregister(Range range) {
        range.bytes = 0;
        LIVE.remove(range);
    }

    static void check(long address, long bytes) {
        if (bytes != 0) {
            OF_THREAD.get().find(address, bytes);
        }
    }

    private void find(long address, long bytes) {
        for (Range range : recent) {
            if (range != null && range.covers(address, bytes)) {
                return;
            }
        }
        // Callers' buffers may overlap, so the nearest start is not always the one that covers.
        for (Range range = LIVE.floor(new Range(address, 0, Long.MAX_VALUE));
                range != null;
                range = LIVE.lower(range)) {
            if (range.covers(address, bytes)) {
                recent[replaced++ & (RECENT - 1)] = range;
                return;
            }
        }
        throw new AssertionError("access to %d bytes at 0x%x is outside every live buffer".formatted(bytes, address));
    }

    static final class Range {
        private final long start;
        private final long serial;
        volatile long bytes;

        private Range(long start, long bytes, long serial) {
            this.start = start;
            this.bytes = bytes;
            this.serial = serial;
        }

        private boolean covers(long address, long length) {
            return length > 0 && address >= start && address - start <= bytes - length;
        }
    }
}
