package dev.gatun.evaluate;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;

/** One batch being evaluated. Its identity tells a shared node whether what it remembers is of this batch. */
final class Frame {
    final Batch batch;
    final Scratch scratch;

    Frame(Batch batch, Scratch scratch) {
        this.batch = batch;
        this.scratch = scratch;
    }
}
