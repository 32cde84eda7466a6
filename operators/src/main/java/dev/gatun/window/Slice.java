package dev.gatun.window;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import java.util.IdentityHashMap;
import java.util.List;

/** The rows of a block that make one batch of output, and what its calls have in common. For one thread. */
public final class Slice {
    final int start;
    public final int count;
    public final Workspace workspace;
    public final Scratch scratch;

    private final Block block;
    private final IdentityHashMap<Marks, Spans> groups = new IdentityHashMap<>();
    private final IdentityHashMap<Frames, List<Spans>> frames = new IdentityHashMap<>();

    Slice(Block block, int start, int count, Workspace workspace, Scratch scratch) {
        this.block = block;
        this.start = start;
        this.count = count;
        this.workspace = workspace;
        this.scratch = scratch;
    }

    /** For each row, the rows from the mark at or before it up to the next. */
    Spans around(Marks marks) {
        return groups.computeIfAbsent(marks, _ -> marks.around(start, count, scratch));
    }

    /** Each row's frame, in one to three parts that follow one another. */
    public List<Spans> frame(Frames all) {
        return frames.computeIfAbsent(all, _ -> all.of(this));
    }

    /** An expression over the input's columns and then {@code more}, for these rows. */
    FlatColumn evaluate(Expression expression, Column... more) {
        Batch rows = block.input(this).with(more.length, index -> more[index]);
        return workspace.evaluator(expression).project(rows, scratch).flat(0);
    }
}
