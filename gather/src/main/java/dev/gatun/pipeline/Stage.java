package dev.gatun.pipeline;

import dev.gatun.error.GatunException;
import dev.gatun.exchange.Outlet;
import dev.gatun.exchange.Ring;
import dev.gatun.memory.Retained;
import dev.gatun.schedule.Progress;
import dev.gatun.schedule.Task;
import dev.gatun.schedule.TaskGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pipeline in one run: its scan, tasks and rings. Started and finished under the run's lock. */
final class Stage<T extends Retained> {
    private static final int RING_SLOTS = 16;
    private static final int GROWN_RING_SLOTS = 2048;
    private static final long RING_BYTES = 4 << 20;

    private final Run run;
    private final Pipeline<T> pipeline;
    private final Flow flow;
    private final List<Pipeline<?>> waitsFor;
    private final List<Pipeline<?>> streamsFrom;
    private final List<Ring<T>> rings = new ArrayList<>();
    private final List<Worker> tasks = new ArrayList<>();
    private final AtomicInteger reading = new AtomicInteger();
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile boolean started;

    // Guarded by this stage.
    private @Nullable Retained product;
    private int dependents;

    Stage(Run run, Pipeline<T> pipeline) {
        this.run = run;
        this.pipeline = pipeline;
        this.flow = new Flow(pipeline.source(), pipeline.operators());
        this.waitsFor = flow.waitsFor();
        this.streamsFrom = flow.streamsFrom();
    }

    List<Pipeline<?>> waitsFor() {
        return waitsFor;
    }

    List<Pipeline<?>> streamsFrom() {
        return streamsFrom;
    }

    synchronized Retained product(Function<List<T>, ? extends Retained> assemble) {
        if (product == null) {
            product = assemble.apply(run.collect(pipeline));
        }
        return product;
    }

    synchronized void addDependent() {
        dependents++;
    }

    synchronized void removeDependent() {
        if (--dependents == 0) {
            discard();
        }
    }

    /** Frees the product and what is left in the rings. */
    synchronized void discard() {
        rings.forEach(ring -> ring.consumer().close());
        if (product != null) {
            product.release();
            product = null;
        }
    }

    List<Ring<T>> rings() {
        return rings;
    }

    boolean isStarted() {
        return started;
    }

    boolean isRunning() {
        return unfinished.get() > 0;
    }

    void start(TaskGroup group) {
        Source.Scan scan = flow.begin(run);
        try {
            addRings(scan.parallelism());
        } catch (RuntimeException | Error failure) {
            rings.forEach(ring -> ring.producer().close());
            scan.close();
            throw failure;
        }
        for (Ring<T> ring : rings) {
            tasks.add(new Worker(group, scan, tasks.size(), ring));
        }
        reading.set(tasks.size());
        unfinished.set(tasks.size());
        started = true;
        if (tasks.size() > 1) {
            group.share();
        }
        wakeTasks();
    }

    void wakeTasks() {
        tasks.forEach(Task::wake);
    }

    private void addRings(int count) {
        long bytes = Math.clamp(run.memory().limit() / (32L * count), 1, RING_BYTES);
        int affordable = Integer.highestOneBit(Math.clamp(run.memory().limit() >> 12, RING_SLOTS, GROWN_RING_SLOTS));
        int capacity = pipeline.delivery() == Pipeline.Delivery.UNORDERED ? RING_SLOTS : affordable;
        while (rings.size() < count) {
            rings.add(new Ring<>(run.memory(), RING_SLOTS, bytes, capacity));
        }
    }

    private final class Worker extends Task {
        private final Source.Scan scan;
        private final int number;
        private final Ring<T>.Producer producer;
        private final Outlet<T> outlet;
        private final Driver<T> driver;

        Worker(TaskGroup group, Source.Scan scan, int number, Ring<T> ring) {
            super(group);
            this.scan = scan;
            this.number = number;
            this.producer = ring.producer();
            this.outlet = new Outlet<>(producer);
            this.driver = new Driver<>(run, pipeline, outlet);
        }

        @Override
        protected Progress step() {
            try {
                run.checkAlive();
                if (!driver.isOpen()) {
                    producer.onWake(this::wake);
                    driver.open(scan.open(number, this::wake));
                }
                Progress progress = outlet.isAbandoned() ? Progress.FINISHED : driver.step();
                if (progress != Progress.FINISHED) {
                    return progress;
                }
            } catch (Throwable failure) {
                fail(failure);
            }
            end();
            return Progress.FINISHED;
        }

        private void end() {
            try {
                // Before the ring ends, so that the consumer cannot finish ahead of a scan's last check.
                Cleanup.all(driver::close, this::leaveScan);
            } catch (Throwable failure) {
                fail(failure);
            }
            outlet.close();
            if (unfinished.decrementAndGet() == 0) {
                run.finished(Stage.this);
            }
        }

        private void leaveScan() {
            if (reading.decrementAndGet() == 0) {
                run.closeScan(scan);
            }
        }

        private void fail(Throwable failure) {
            // Rows that nobody wants any more, such as those past a LIMIT, fail nothing.
            if (!outlet.isAbandoned()) {
                run.fail(GatunException.from(failure));
                producer.fail(failure);
            }
        }
    }
}
