package dev.gatun.scan;

import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Work in numbered units, shared out among a pipeline's tasks, that gives no rows. */
public record Phase(int units, Work work) implements Source {
    @FunctionalInterface
    public interface Work {
        /** Should take no more than a few milliseconds. */
        void run(int unit, Scratch scratch);
    }

    /** All the units of {@code phases} in turn, as one. */
    public static Phase serial(List<Phase> phases) {
        return new Phase(1, (_, scratch) -> {
            for (Phase phase : phases) {
                for (int unit = 0; unit < phase.units; unit++) {
                    phase.work.run(unit, scratch);
                    scratch.reset();
                }
            }
        });
    }

    @Override
    public Scan begin(Run run) {
        AtomicInteger next = new AtomicInteger();
        return new Scan() {
            @Override
            public int parallelism() {
                return Math.clamp(units, 1, run.threads());
            }

            @Override
            public Reader open(int task, Runnable wake) {
                return scratch -> {
                    int unit = next.getAndIncrement();
                    if (unit >= units) {
                        return Pull.Pause.FINISHED;
                    }
                    work.run(unit, scratch);
                    return new Pull.ChunkEnd(unit, unit + 1L);
                };
            }
        };
    }
}
