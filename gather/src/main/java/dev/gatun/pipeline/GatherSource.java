package dev.gatun.pipeline;

import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.Inflow;
import dev.gatun.memory.Scratch;
import java.util.List;

/** Brings the rows of a parallel pipeline to one task, for a step that must see them all in turn. */
public record GatherSource(Pipeline<DenseBatch> input) implements Source {
    @Override
    public List<Pipeline<?>> streamsFrom() {
        return List.of(input);
    }

    @Override
    public Scan begin(Run run) {
        return new SerialScan(wake -> {
            Inflow<DenseBatch> gather = run.gather(input, wake);
            return new Reader() {
                @Override
                public Pull next(Scratch scratch) {
                    DenseBatch batch = gather.poll();
                    if (batch == null) {
                        return gather.isFinished() ? Pull.Pause.FINISHED : Pull.Pause.BLOCKED;
                    }
                    return new Pull.Rows(scratch.hold(batch).lend(scratch), 0);
                }

                @Override
                public void close() {
                    gather.close();
                }
            };
        });
    }
}
