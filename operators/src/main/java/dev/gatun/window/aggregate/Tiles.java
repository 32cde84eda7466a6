package dev.gatun.window.aggregate;

import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Block;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import dev.gatun.window.WindowFrame;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives each task a {@link Tile} that covers the frames at hand. One reaches a frame's width further than it must, so
 * that a row is ranked about twice however wide the frames are, and narrow frames are served from the cache. Calls with
 * equal records share tiles.
 */
record Tiles(Block block, List<Expression> values, @Nullable Expression filter, boolean skipsNulls, WindowFrame frame) {
    /** The block's column of the first value. */
    Column column() {
        return block.column(values.getFirst());
    }

    /** Computes with a slider on each tile, which calls with equal keys share. */
    Aggregator sliding(Object key, Function<Tile, Slider> slider) {
        return (frames, count, slice) ->
                covering(frames, count, slice).state(key, slider).compute(frames, count, slice);
    }

    Tile covering(List<Spans> frames, int count, Slice slice) {
        int start = block.size();
        int end = 0;
        long widest = 0;
        for (int i = 0; i < count; i++) {
            int first = frames.getFirst().start(i);
            int last = frames.getLast().end(i);
            start = Math.min(start, first);
            end = Math.max(end, last);
            widest = Math.max(widest, last - first);
        }
        Current current = slice.workspace.state(this, Current::new);
        Tile tile = current.tile;
        if (tile == null || start < tile.start || end > tile.end) {
            int from = tile != null && start < tile.start ? (int) Math.max(0, start - widest) : start;
            current.memory.reset();
            tile = make(from, (int) Math.min(block.size(), end + widest), current.memory);
            current.tile = tile;
        }
        return tile;
    }

    private Tile make(int start, int end, Scratch memory) {
        Selection ranked = block.passing(filter, start, end, memory);
        if (skipsNulls) {
            ranked = ranked.and(
                    block.defined(values.getFirst(), start, end, memory).bitmap(), memory);
        }
        return new Tile(block, values, start, ranked, memory);
    }

    private static final class Current {
        private final Scratch memory;
        private @Nullable Tile tile;

        Current(Scratch memory) {
            this.memory = memory;
        }
    }
}
