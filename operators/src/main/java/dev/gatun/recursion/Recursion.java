package dev.gatun.recursion;

import dev.gatun.column.DenseBatch;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.SerialScan;
import dev.gatun.pipeline.Source;
import dev.gatun.type.Type;
import java.util.List;

/**
 * The rows of {@code anchor}, and then round after round those that the step makes of the round before, until one gives
 * none. A round runs only once the rows before it have been taken, so a reader can stop a recursion that has no end.
 *
 * @param distinct whether a row that has come before is dropped
 */
public record Recursion(List<Type> types, Pipeline<DenseBatch> anchor, Step step, boolean distinct) implements Source {
    /**
     * @param invariants the pipelines that {@code rows} waits for and that run once for all rounds
     * @param streams whether {@code rows} is a scan of {@code working}, and operators that keep nothing between batches
     */
    public record Step(Flow rows, WorkingRows working, List<Pipeline<?>> invariants, boolean streams) {}

    @Override
    public List<Pipeline<?>> streamsFrom() {
        return List.of(anchor);
    }

    @Override
    public List<Pipeline<?>> waitsFor() {
        return step.invariants();
    }

    @Override
    public Scan begin(Run run) {
        return new SerialScan(wake -> new Rounds(this, run, wake));
    }
}
