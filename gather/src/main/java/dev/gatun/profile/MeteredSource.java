package dev.gatun.profile;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.util.List;

record MeteredSource(Source source, Meter meter) implements Source {
    @Override
    public List<Pipeline<?>> streamsFrom() {
        return source.streamsFrom();
    }

    @Override
    public List<Pipeline<?>> waitsFor() {
        return source.waitsFor();
    }

    @Override
    public Scan begin(Run run) {
        Scan scan = meter.measure(() -> source.begin(run));
        return scan.wrapping(reader -> new Reader() {
            @Override
            public Pull next(Scratch scratch) {
                Pull pull = meter.measure(() -> reader.next(scratch));
                if (pull instanceof Pull.Rows(Batch batch, long position)) {
                    meter.rows.add(batch.selection().count());
                    return new Pull.Rows(metered(batch, scratch), position);
                }
                return pull;
            }

            @Override
            public void close() {
                meter.run(reader::close);
            }
        });
    }

    private Batch metered(Batch batch, Scratch scratch) {
        Batch.Loader lazy = batch.forwarder();
        Batch.Loader loader = new Batch.Loader() {
            @Override
            public Column load(int column, Selection rows, Scratch memory) {
                return meter.measure(() -> lazy.load(column, rows, memory));
            }

            @Override
            public FlatColumn flatten(int column, Column loaded, Selection rows, Scratch memory) {
                return meter.measure(() -> lazy.flatten(column, loaded, rows, memory));
            }
        };
        return new Batch(batch.width(), batch.selection(), loader, scratch);
    }
}
