package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.row.WideOrder;
import java.util.Arrays;

/**
 * A group's items of one width, in blocks that double in size. State: where the next item goes, then how many the
 * newest block has and how many more fit. Each block starts with the state as it was before. Two ropes are joined in
 * constant time, by a <em>knot</em> that holds both their states, and no block is changed by that.
 */
public final class Rope {
    public static final int STATE_BYTES = 16;

    private static final int USED = 8;
    private static final int FREE = 12;
    private static final int KNOT = -1;
    private static final int FIRST_BLOCK_BYTES = 16;
    private static final int LARGEST_BLOCK_BYTES = 32 << 10;

    private final int width;
    private final int leastItems;
    private final int mostItems;

    /** @param width a multiple of 8 */
    public Rope(int width) {
        this.width = width;
        this.leastItems = Math.max(1, FIRST_BLOCK_BYTES / width);
        this.mostItems = Math.max(leastItems, LARGEST_BLOCK_BYTES / width);
    }

    /** Where to write one more item. */
    public long append(long state, StateMemory memory) {
        if (Raw.getInt(state + FREE) == 0) {
            addBlock(state, 1, memory);
        }
        return advance(state, 1);
    }

    /** Copies {@code count} items that lie side by side. */
    public void appendAll(long state, long items, int count, StateMemory memory) {
        for (int done = 0; done < count; ) {
            if (Raw.getInt(state + FREE) == 0) {
                addBlock(state, count - done, memory);
            }
            int length = Math.min(count - done, Raw.getInt(state + FREE));
            Raw.copy(items + (long) width * done, advance(state, length), (long) width * length);
            done += length;
        }
    }

    public static void join(long target, long source, StateMemory memory) {
        if (Raw.getLong(target) == 0) {
            WideOrder.copy(source, target);
            // The room in the block is the source's.
            Raw.putInt(target + FREE, 0);
        } else if (Raw.getLong(source) != 0) {
            long knot = memory.allocate(2 * STATE_BYTES);
            WideOrder.copy(target, knot);
            WideOrder.copy(source, knot + STATE_BYTES);
            set(target, knot, KNOT, 0);
        }
    }

    private long advance(long state, int items) {
        long next = Raw.getLong(state);
        Raw.putLong(state, next + (long) width * items);
        Raw.putLong(state + USED, Raw.getLong(state + USED) + items - ((long) items << 32));
        return next;
    }

    private void addBlock(long state, int wanted, StateMemory memory) {
        int items = Math.max(wanted, Math.clamp(2L * Raw.getInt(state + USED), leastItems, mostItems));
        long block = memory.allocate(STATE_BYTES + (long) width * items);
        WideOrder.copy(state, block);
        set(state, block + STATE_BYTES, 0, items);
    }

    private static void set(long state, long next, int used, int free) {
        Raw.putLong(state, next);
        Raw.putLong(state + USED, Integer.toUnsignedLong(used) | (long) free << 32);
    }

    /** Reads one rope after another, for one thread. */
    public final class Reader {
        private static final int MOST_ITEMS = Integer.MAX_VALUE - Long.SIZE;

        /** The states that lead to blocks, newest first. */
        private long[] blocks = new long[16];

        private long[] pending = new long[16];
        private int blockCount;

        /** Keeps the loads of {@link #prefetch} from being optimised away. */
        @SuppressWarnings("unused")
        private long touched;

        /** Loads the newest blocks of a list of groups in a loop without branches, so that their cache misses overlap. */
        public void prefetch(long groups, int count, int offset) {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                long state = Raw.getLong(groups + 8L * i) + offset;
                boolean isKnot = Raw.getInt(state + USED) == KNOT;
                long first = isKnot ? Raw.getLong(state) : state;
                sum += Raw.getLong(lastWord(first)) + Raw.getLong(lastWord(isKnot ? first + STATE_BYTES : first));
            }
            touched = sum;
        }

        /** Moves to a rope, and returns how many items it has. */
        public int open(long state) {
            long items = 0;
            blockCount = 0;
            pending[0] = state;
            for (int depth = 1; depth > 0; ) {
                for (long at = pending[--depth]; Raw.getLong(at) != 0; ) {
                    int used = Raw.getInt(at + USED);
                    if (used == KNOT) {
                        pending = with(pending, depth++, Raw.getLong(at));
                        at = Raw.getLong(at) + STATE_BYTES;
                    } else {
                        blocks = with(blocks, blockCount++, at);
                        items += used;
                        at = start(at) - STATE_BYTES;
                    }
                }
            }
            if (items > MOST_ITEMS) {
                throw new GatunException(
                        ErrorCode.LIMIT_EXCEEDED, "an aggregate cannot keep over 2 billion values of one group");
            }
            return (int) items;
        }

        /** Copies the items, oldest first. */
        public void copyTo(long to) {
            long next = to;
            for (int block = blockCount - 1; block >= 0; block--) {
                for (long from = start(blocks[block]), end = Raw.getLong(blocks[block]);
                        from != end;
                        from += 8, next += 8) {
                    Raw.putLong(next, Raw.getLong(from));
                }
            }
        }

        /** Writes the addresses of the items, oldest first. */
        public void listTo(long to) {
            long next = to;
            for (int block = blockCount - 1; block >= 0; block--) {
                for (long item = start(blocks[block]), end = Raw.getLong(blocks[block]);
                        item != end;
                        item += width, next += 8) {
                    Raw.putLong(next, item);
                }
            }
        }

        private long start(long state) {
            return Raw.getLong(state) - (long) width * Raw.getInt(state + USED);
        }

        private static long lastWord(long state) {
            return Raw.getInt(state + USED) > 0 ? Raw.getLong(state) - 8 : state;
        }

        private static long[] with(long[] array, int index, long value) {
            long[] longer = index < array.length ? array : Arrays.copyOf(array, 2 * index);
            longer[index] = value;
            return longer;
        }
    }
}
