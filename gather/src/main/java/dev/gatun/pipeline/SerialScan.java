package dev.gatun.pipeline;

import java.util.function.Function;

/** A scan with one task, whose reader is made from that task's wake-up call. */
public record SerialScan(Function<Runnable, Source.Reader> reader) implements Source.Scan {
    @Override
    public int parallelism() {
        return 1;
    }

    @Override
    public Source.Reader open(int task, Runnable wake) {
        return reader.apply(wake);
    }
}
