package dev.gatun.profile;

import dev.gatun.column.Batch;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.schedule.Progress;

record MeteredSink<T extends Retained>(Sink<T> sink, Meter meter) implements Sink<T> {
    @Override
    public Local open(Run run, Outlet<T> outlet) {
        meter.outlets.add(outlet);
        Local local = meter.measure(() -> sink.open(run, outlet));
        return new Local() {
            @Override
            public void push(Batch batch, Scratch scratch) {
                meter.rows.add(batch.selection().count());
                meter.run(() -> local.push(batch, scratch));
            }

            @Override
            public void flush() {
                meter.run(local::flush);
            }

            @Override
            public Progress finish(Scratch scratch) {
                return meter.measure(() -> local.finish(scratch));
            }

            @Override
            public void close() {
                meter.run(local::close);
            }
        };
    }
}
