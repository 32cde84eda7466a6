package dev.gatun.dataset;

import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Source;
import org.jspecify.annotations.Nullable;

/** One task's reading of whichever parts it can get. */
abstract class PartReader implements Source.Reader {
    private OpenFile.@Nullable Part part;

    /** A loaded part, or null if there is none now. */
    abstract OpenFile.@Nullable Part take();

    /** Why {@link #take} gave nothing. */
    abstract Pull.Pause pause();

    @Override
    public final Pull next(Scratch scratch) {
        if (part == null) {
            part = take();
        }
        if (part == null) {
            return pause();
        }
        Pull pull = part.next(scratch);
        if (pull instanceof Pull.ChunkEnd) {
            scratch.reset();
            close();
        }
        return pull;
    }

    @Override
    public final void close() {
        OpenFile.Part open = part;
        part = null;
        if (open != null) {
            open.close();
        }
    }
}
