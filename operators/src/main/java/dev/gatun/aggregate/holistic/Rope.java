package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.row.WideOrder;
import java.util.Arrays;

/**
 * A group's items of one width, in blocks that double in size. A <em>head</em> says where the next item goes, then how
 * many the newest block has and how many more fit. Each block starts with the head as it was before. Two ropes are
 * joined in constant time by a <em>knot</em> that holds both their heads, and no block is changed by that.
 *
 * <p>State: the head, and room for a lone item, which then needs no block. So where most rows start a group of their
 * own, the items travel with their partition and are gathered while that is in cache.
 */
public final class Rope {
    private static final int HEAD_BYTES = 16;

    private static final int USED = 8;
    private static final int FREE = 12;
    private static final int KNOT = -1;
    private static final int LONE = -2;
    private static final int LEAST_ITEMS = 4;
    private static final int LARGEST_BLOCK_BYTES = 32 << 10;

    private final int width;

    private final int mostItems;

    /** @param width a multiple of 8 */
    public Rope(int width) {
        this.width = width;

        this.mostItems = Math.max(LEAST_ITEMS, LARGEST_BLOCK_BYTES / width);
    }

    public int stateBytes() {
        return HEAD_BYTES + width;
    }

    /** Where to write one more item. */
    public long append(long state, StateMemory memory) {
        if (Raw.getInt(state + FREE) == 0) {
            if (Raw.getInt(state + USED) == 0) {
                set(state, 0, LONE, 0);
                return state + HEAD_BYTES;
            }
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

    public void join(long target, long source, StateMemory memory) {
        if (Raw.getInt(source + USED) == LONE) {
            copy(source + HEAD_BYTES, append(target, memory));
        } else if (Raw.getInt(target + USED) == 0) {
            WideOrder.copy(source, target);
            // The room in the block is the source's.
            Raw.putInt(target + FREE, 0);
        } else if (Raw.getLong(source) != 0) {
            if (Raw.getInt(target + USED) == LONE) {
                addBlock(target, 0, memory);
            }
            long knot = memory.allocate(2 * HEAD_BYTES);
            WideOrder.copy(target, knot);
            WideOrder.copy(source, knot + HEAD_BYTES);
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
        boolean hasLone = Raw.getInt(state + USED) == LONE;
        int items = Math.max(wanted, Math.clamp(2L * Raw.getInt(state + USED), LEAST_ITEMS, mostItems));
        long block = memory.allocate(HEAD_BYTES + (long) width * items);
        WideOrder.copy(state, block);
        set(state, block + HEAD_BYTES, 0, items);
        if (hasLone) {
            set(block, 0, 0, 0);
            copy(state + HEAD_BYTES, advance(state, 1));
        }
    }

    private void copy(long from, long to) {
        for (int at = 0; at != width; at += 8) {
            Raw.putLong(to + at, Raw.getLong(from + at));
        }
    }

    private static void set(long state, long next, int used, int free) {
        Raw.putLong(state, next);
        Raw.putLong(state + USED, Integer.toUnsignedLong(used) | (long) free << 32);
    }

    /** Reads one rope after another, for one thread. */
    public final class Reader {
        private static final int MOST_ITEMS = Integer.MAX_VALUE - Long.SIZE;

        /** Where the items of each block start and end, newest first. */
        private long[] blocks = new long[16];

        private long[] pending = new long[16];
        private int bounds;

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
                sum += Raw.getLong(lastWord(first)) + Raw.getLong(lastWord(isKnot ? first + HEAD_BYTES : first));
            }
            touched = sum;
        }

        /** Moves to a rope, and returns how many items it has. */
        public int open(long state) {
            long items = 0;
            bounds = 0;
            pending[0] = state;
            if (Raw.getInt(state + USED) == LONE) {
                addBounds(state + HEAD_BYTES, state + HEAD_BYTES + width);
                return 1;
            }
            for (int depth = 1; depth > 0; ) {
                for (long head = pending[--depth]; Raw.getLong(head) != 0; ) {
                    int used = Raw.getInt(head + USED);
                    long next = Raw.getLong(head);
                    if (used == KNOT) {
                        pending = with(pending, depth++, next);
                        head = next + HEAD_BYTES;
                    } else {
                        addBounds(next - (long) width * used, next);
                        items += used;
                        head = next - (long) width * used - HEAD_BYTES;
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
            for (int block = bounds - 2; block >= 0; block -= 2) {
                for (long from = blocks[block], end = blocks[block + 1]; from != end; from += 8, next += 8) {
                    Raw.putLong(next, Raw.getLong(from));
                }
            }
        }

        /** Writes the addresses of the items, oldest first. */
        public void listTo(long to) {
            long next = to;
            for (int block = bounds - 2; block >= 0; block -= 2) {
                for (long item = blocks[block], end = blocks[block + 1]; item != end; item += width, next += 8) {
                    Raw.putLong(next, item);
                }
            }
        }

        private void addBounds(long start, long end) {
            blocks = with(blocks, bounds++, start);
            blocks[bounds++] = end;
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
