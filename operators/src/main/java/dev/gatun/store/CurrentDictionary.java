package dev.gatun.store;

import dev.gatun.error.GatunException;
import dev.gatun.key.StringIndex;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary that one column's new chunks share, across tasks and statements, until it is full. Only chunks hold
 * a dictionary, so it is freed with the last of them. Thread-safe.
 */
public final class CurrentDictionary {
    /** So few entries are worth having even if none repeats. */
    private static final int FEW_ENTRIES = 256;

    private final MemoryPool pool;
    private @Nullable Dictionary current;
    private int openLoads;
    /** What to go back to if all the open loads fail. */
    private @Nullable Dictionary earlier;

    private int earlierSize;

    CurrentDictionary(MemoryPool pool) {
        this.pool = pool;
    }

    /** Comes before a load's first row, and is matched by one {@link #endLoad}. */
    public synchronized void beginLoad() {
        if (openLoads++ == 0) {
            earlier = current;
            earlierSize = current == null ? 0 : current.extent().entries();
        }
    }

    /** Takes back the strings of a failed load, whose chunks have gone, unless a load beside it may be using them. */
    public synchronized void endLoad(boolean succeeded) {
        earlier = succeeded ? null : earlier;
        Dictionary restored = earlier;
        if (--openLoads == 0 && restored != null && restored.tryRetain()) {
            try {
                restored.truncate(earlierSize);
                current = restored;
            } catch (GatunException _) {
                // No memory for the copy. Unused strings do no other harm.
            } finally {
                restored.release();
            }
        }
    }

    /** Whether to try {@link #intern} on {@code rows} rows of about {@code distinct} different strings. */
    synchronized boolean isPromising(long distinct, int rows) {
        return repeats(distinct, rows)
                || distinct <= FEW_ENTRIES
                || (current != null && distinct <= current.extent().entries());
    }

    /**
     * Writes an int code for each of {@code strings}, the different ones of {@code rows} rows. Returns their
     * dictionary, held by {@code scratch}, or null if the rows are better stored without one.
     */
    synchronized @Nullable Dictionary intern(Type type, StringIndex strings, int rows, long codes, Scratch scratch) {
        Dictionary dictionary = current != null && current.tryRetain() ? current : new Dictionary(type, pool);
        scratch.hold(dictionary);
        Dictionary.Extent missing = dictionary.find(strings, codes);
        Dictionary.Extent total = dictionary.extent().plus(missing);
        if (!missing.fits() || (total.entries() > FEW_ENTRIES && !repeats(missing.entries(), rows))) {
            return null;
        }
        if (!total.fits()) {
            current = null;
            return intern(type, strings, rows, codes, scratch);
        }
        dictionary.addMissing(strings, codes);
        current = dictionary;
        return dictionary;
    }

    private static boolean repeats(long distinct, int rows) {
        return distinct <= rows * 3L / 4;
    }
}
