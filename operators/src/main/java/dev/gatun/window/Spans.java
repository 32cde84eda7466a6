package dev.gatun.window;

import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Ranges of a block's rows, each from a start up to an end that is not before it: the addresses of two lists of ints. */
public record Spans(long starts, long ends) {
    public static Spans allocate(int count, Scratch scratch) {
        return new Spans(
                scratch.allocate(4L * count).address(),
                scratch.allocate(4L * count).address());
    }

    public int start(int index) {
        return Raw.getInt(starts + 4L * index);
    }

    public int end(int index) {
        return Raw.getInt(ends + 4L * index);
    }

    public int size(int index) {
        return end(index) - start(index);
    }

    public void set(int index, int start, int end) {
        Raw.putInt(starts + 4L * index, start);
        Raw.putInt(ends + 4L * index, end);
    }

    /** The row nearest to {@code row} from the start to the end, both included. */
    int clamp(int index, long row) {
        return (int) Math.max(start(index), Math.min(end(index), row));
    }
}
