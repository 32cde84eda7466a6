package dev.gatun.window.aggregate;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Column;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Block;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/**
 * Computes any aggregate by merging states, never by taking rows out of one. Frames that move forward and all meet at
 * one point are cut there, as in two-stack sliding: each <em>head</em> is a few rows and the next frame's head, and each
 * <em>tail</em> is the last frame's tail and a few rows. So such frames cost constant time each, and any others what the
 * segment tree takes.
 */
final class Chains implements Aggregator {
    private final States states;
    private final long stateBytes;
    private final StateTree tree;

    Chains(States states, Block block) {
        this.states = states;
        this.stateBytes = states.bytes;
        this.tree = new StateTree(states, block);
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        Scratch scratch = slice.scratch;
        States.Work work = states.new Work(scratch.hold(new StateMemory(scratch.pool())), scratch);
        long results = statesOf(frames.getFirst(), count, work, scratch);
        if (frames.size() > 1) {
            long wholes = states.allocate(count, scratch);
            for (int part = 0; part < frames.size(); part++) {
                long parts = part == 0 ? results : statesOf(frames.get(part), count, work, scratch);
                for (int i = 0; i < count; i++) {
                    work.merge(wholes + stateBytes * i, Raw.getLong(parts + 8L * i));
                    Raw.putLong(results + 8L * i, wholes + stateBytes * i);
                }
            }
        }
        return work.results(results, count);
    }

    /** A list of the addresses of the frames' states. */
    private long statesOf(Spans frames, int count, States.Work work, Scratch scratch) {
        Spans links = Spans.allocate(2 * count, scratch);
        long groupEnds = scratch.allocate(4L * count).address();
        for (int first = 0, end; first < count; first = end) {
            end = cut(frames, first, count, links);
            Raw.putInt(groupEnds + 4L * first, end);
        }
        long heads = states.allocate(3L * count, scratch);
        tree.add(links, 2 * count, heads, work);
        long results = scratch.allocate(8L * count).address();
        for (int first = 0, end; first < count; first = end) {
            end = Raw.getInt(groupEnds + 4L * first);
            link(frames, first, end, heads, stateBytes * count, results, work);
        }
        return results;
    }

    /**
     * Finds the frames from {@code first} that can be cut at one point, and returns their end. Writes the rows that each
     * one's head adds, and {@code count} places later those that its tail adds.
     */
    private static int cut(Spans frames, int first, int count, Spans links) {
        int last = first;
        for (int reach = frames.end(first); last != count - 1; last++) {
            int start = frames.start(last + 1);
            int end = frames.end(last + 1);
            if (start > reach || start < frames.start(last) || end < frames.end(last)) {
                break;
            }
            links.set(last, frames.start(last), start);
            links.set(count + last + 1, frames.end(last), end);
        }
        links.set(last, 0, 0);
        links.set(count + first, frames.start(last), frames.end(first));
        return last + 1;
    }

    /** @param stride how far a frame's tail is from its head, and the state for both from its tail */
    private void link(Spans frames, int first, int end, long heads, long stride, long results, States.Work work) {
        int headless = first;
        while (frames.start(headless) != frames.start(end - 1)) {
            headless++;
        }
        for (int i = headless - 1; i > first; i--) {
            work.merge(heads + stateBytes * (i - 1), heads + stateBytes * i);
        }
        for (int i = first; i != end; i++) {
            long head = heads + stateBytes * i;
            long result = head + stride;
            if (i != first) {
                work.merge(result, result - stateBytes);
            }
            if (i < headless) {
                result += stride;
                work.merge(result, head);
                work.merge(result, head + stride);
            }
            Raw.putLong(results + 8L * i, result);
        }
    }
}
