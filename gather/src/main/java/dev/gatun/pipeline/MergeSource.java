package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.GatherMerge;
import dev.gatun.exchange.Inflow;
import dev.gatun.memory.Scratch;
import java.util.List;

/** Reads pipelines whose rows are sorted, each as one stream, through {@link GatherMerge}. */
public record MergeSource(List<Pipeline<DenseBatch>> inputs) implements Source {
    @Override
    public List<Pipeline<?>> streamsFrom() {
        return List.copyOf(inputs);
    }

    @Override
    public Scan begin(Run run) {
        return new SerialScan(wake -> {
            List<Inflow<DenseBatch>> streams =
                    inputs.stream().map(input -> run.gather(input, wake)).toList();
            GatherMerge merge = new GatherMerge(streams, run.batchRows(), run.ringBudget());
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
}
