package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.Gather;
import dev.gatun.exchange.GatherMerge;
import dev.gatun.exchange.Inflow;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads sorted pipelines through {@link GatherMerge}. A {@code MERGED} pipeline gives one stream per task, and an
 * {@code ORDERED} one gives one in all.
 */
public record MergeSource(List<Pipeline<DenseBatch>> inputs) implements Source {
    @Override
    public List<Pipeline<?>> streamsFrom() {
        return List.copyOf(inputs);
    }

    @Override
    public Scan begin(Run run) {
        return new SerialScan(wake -> {
            GatherMerge merge = new GatherMerge(streams(run, wake), run.batchRows(), run.ringBudget());
            return new Reader() {
                @Override
                public Pull next(Scratch scratch) {
                    Batch batch = merge.poll(scratch);
                    if (batch == null) {
                        return merge.isFinished() ? Pull.Pause.FINISHED : Pull.Pause.BLOCKED;
                    }
                    return new Pull.Rows(batch, 0);
                }

                @Override
                public void close() {
                    merge.close();
                }
            };
        });
    }

    private List<Inflow<DenseBatch>> streams(Run run, Runnable wake) {
        List<Inflow<DenseBatch>> streams = new ArrayList<>();
        for (Pipeline<DenseBatch> input : inputs) {
            if (input.delivery() == Pipeline.Delivery.MERGED) {
                run.rings(input).forEach(ring -> streams.add(new Gather<>(List.of(ring), wake)));
            } else {
                streams.add(run.gather(input, wake));
            }
        }
        return streams;
    }
}
