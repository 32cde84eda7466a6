package dev.gatun.profile;

import dev.gatun.exchange.Outlet;
import dev.gatun.exchange.Traffic;
import dev.gatun.memory.MemoryAccount;
import dev.gatun.memory.Retained;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Sink;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * The rows, time and memory of one step, over all its tasks. Work that a step has another do, such as decoding a
 * lazy column, counts for that other. To be read once the run has closed.
 */
public final class Meter {
    /** Wraps nothing. */
    public static final Meter OFF = new Meter();

    private static final ScopedValue<Meter> CURRENT = ScopedValue.newInstance();

    final LongAdder rows = new LongAdder();
    final Queue<Outlet<?>> outlets = new ConcurrentLinkedQueue<>();

    private final LongAdder nanos = new LongAdder();
    private final MemoryAccount memory = new MemoryAccount();
    private volatile String note = "";

    /** Measures what the flow does beyond the parts of it that have their own meter, and counts its rows. */
    public Flow of(Flow flow) {
        return equals(OFF) ? flow : Flow.of(new MeteredSource(flow, this));
    }

    /** Measures the sink and its rings, and counts the rows that it takes. */
    public <T extends Retained> Sink<T> of(Sink<T> sink) {
        return equals(OFF) ? sink : new MeteredSink<>(sink, this);
    }

    /** Records a choice that was made while running. */
    public void note(String text) {
        if (!equals(OFF)) {
            note = text;
        }
    }

    public String note() {
        return note;
    }

    public long rows() {
        return rows.sum();
    }

    public Duration time() {
        return Duration.ofNanos(nanos.sum());
    }

    public long peakBytes() {
        return memory.peakBytes();
    }

    /** Absent unless this measured a sink that ran. */
    public Optional<Traffic> traffic() {
        return outlets.stream().map(Outlet::traffic).reduce(Traffic::plus);
    }

    <R> R measure(Supplier<R> work) {
        long start = System.nanoTime();
        try {
            return ScopedValue.where(CURRENT, this)
                    .where(MemoryAccount.CURRENT, memory)
                    .call(work::get);
        } finally {
            long spent = System.nanoTime() - start;
            nanos.add(spent);
            if (CURRENT.isBound()) {
                CURRENT.get().nanos.add(-spent);
            }
        }
    }

    void run(Runnable work) {
        measure(() -> {
            work.run();
            return this;
        });
    }
}
