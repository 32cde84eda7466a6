package dev.gatun.window.aggregate;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.memory.Raw;
import dev.gatun.window.Block;
import dev.gatun.window.Spans;
import java.util.function.IntConsumer;

/**
 * A segment tree of an aggregate's states over a block (Leis et al., VLDB 2015), which adds any range of rows to a state
 * in logarithmic time. Node {@code i} holds nodes {@code 2i} and {@code 2i + 1}, and the last half are the leaves.
 */
final class StateTree {
    private static final int LEAF_BITS = 4;
    private static final int LEAF_ROWS = 1 << LEAF_BITS;

    private final int leaves;
    private final long stateBytes;
    private long nodes;

    StateTree(States states, Block block) {
        this.leaves = Math.ceilDiv(block.size(), LEAF_ROWS);
        this.stateBytes = states.bytes;
        block.once(owner -> nodes = states.allocate(2L * leaves, owner));
        block.eachStretch((start, end, scratch) -> {
            long targets = scratch.allocate(8L * (end - start)).address();
            for (int row = start; row < end; row++) {
                Raw.putLong(targets + 8L * (row - start), node(leaves + (row >>> LEAF_BITS)));
            }
            states.update(start, end, targets, block.hold(new StateMemory(scratch.pool())), scratch);
        });
        block.once(owner -> {
            States.Work work = states.new Work(owner.hold(new StateMemory(owner.pool())), owner);
            for (int child = 2 * leaves - 1; child > 1; child--) {
                work.merge(node(child / 2), node(child));
            }
            work.finish();
        });
    }

    /** Adds each range's rows to its own of the states that follow one another from {@code first}. */
    void add(Spans ranges, int count, long first, States.Work work) {
        boolean anyLong = false;
        for (int i = 0; i < count; i++) {
            int start = ranges.start(i);
            int end = ranges.end(i);
            if (isLong(start, end)) {
                anyLong = true;
                addRows(start, (start + LEAF_ROWS - 1) & -LEAF_ROWS, first + stateBytes * i, work);
                start = end & -LEAF_ROWS;
            }
            addRows(start, end, first + stateBytes * i, work);
        }
        for (int i = 0; anyLong && i < count; i++) {
            if (isLong(ranges.start(i), ranges.end(i))) {
                long target = first + stateBytes * i;
                cover(
                        leaves + Math.ceilDiv(ranges.start(i), LEAF_ROWS),
                        leaves + (ranges.end(i) >>> LEAF_BITS),
                        node -> work.merge(target, node(node)));
            }
        }
    }

    /** Gives the fewest nodes that together hold the leaves from node {@code start} up to node {@code end}. */
    static void cover(int start, int end, IntConsumer nodes) {
        for (int low = start, high = end; low < high; low >>>= 1, high >>>= 1) {
            if ((low & 1) != 0) {
                nodes.accept(low++);
            }
            if ((high & 1) != 0) {
                nodes.accept(--high);
            }
        }
    }

    private static boolean isLong(int start, int end) {
        return end - start >= 2 * LEAF_ROWS;
    }

    private static void addRows(int start, int end, long target, States.Work work) {
        for (int row = start; row != end; row++) {
            work.add(target, row);
        }
    }

    private long node(int index) {
        return nodes + stateBytes * index;
    }
}
