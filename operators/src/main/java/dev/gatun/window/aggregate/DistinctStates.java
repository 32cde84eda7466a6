package dev.gatun.window.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Column;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Any aggregate of the different values of moving frames. A value stays for a run of the frames that are visited in
 * turn. It is added to the few nodes that cover that run in a segment tree over the turns, and each node is then merged
 * into those below it.
 */
final class DistinctStates extends Slider {
    private static final int ENTRY_BYTES = 12;

    private final States states;

    /** The values of the present frame, in no order: each one's number, a row that has it, and the turn when it came. */
    private final long present;

    /** For each value that is present, its place among them. */
    private final long places;

    private int size;
    private int turn;
    private int turns;
    private long nodes;
    private States.@Nullable Work work;

    DistinctStates(Tile tile, States states) {
        super(tile);
        this.states = states;
        this.present = tile.memory.allocate((long) ENTRY_BYTES * values).address();
        this.places = tile.memory.allocate(4L * values).address();
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        Scratch scratch = slice.scratch;
        States.Work started = states.new Work(scratch.hold(new StateMemory(scratch.pool())), scratch);
        work = started.shuffled();
        turn = 0;
        turns = count;
        nodes = states.allocate(2L * count, scratch);
        long results = scratch.allocate(8L * count).address();
        slide(frames, count, frame -> Raw.putLong(results + 8L * frame, node(turns + turn++)));
        for (int place = 0; place < size; place++) {
            endRun(entry(place));
        }
        for (int child = 2; child < 2 * count; child++) {
            started.merge(node(child), node(child / 2));
        }
        return started.results(results, count);
    }

    @Override
    void changed(int value, int step, int count, int first) {
        if (count == step) {
            Raw.putInt(places + 4L * value, size);
            startRun(entry(size++), value, first, turn);
            return;
        }
        int place = Raw.getInt(places + 4L * value);
        long entry = entry(place);
        if (count == 0) {
            endRun(entry);
            long last = entry(--size);
            Raw.putInt(places + 4L * Raw.getInt(last), place);
            startRun(entry, Raw.getInt(last), Raw.getInt(last + 4), Raw.getInt(last + 8));
        } else if (states.dependsOnOrder && first != Raw.getInt(entry + 4)) {
            endRun(entry);
            startRun(entry, value, first, turn);
        }
    }

    private static void startRun(long entry, int value, int row, int since) {
        Raw.putInt(entry, value);
        Raw.putInt(entry + 4, row);
        Raw.putInt(entry + 8, since);
    }

    /** Adds the value to the frames that it has been in. If it stays, its next run starts with the next batch. */
    private void endRun(long entry) {
        States.Work adding = requireNonNull(work);
        int row = Raw.getInt(entry + 4);
        int since = Raw.getInt(entry + 8);
        Raw.putInt(entry + 8, 0);
        if (since == 0 && turn == turns) {
            adding.add(node(1), row);
            return;
        }
        StateTree.cover(turns + since, turns + turn, node -> adding.add(node(node), row));
    }

    private long entry(int place) {
        return present + (long) ENTRY_BYTES * place;
    }

    private long node(int index) {
        return nodes + (long) states.bytes * index;
    }
}
