package dev.gatun.bench.jmh;

import dev.gatun.bench.mechanism.Crew;
import dev.gatun.exchange.Gather;
import dev.gatun.exchange.Ring;
import dev.gatun.memory.Retained;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/**
 * Hands batches from producers to one consumer, which does nothing with them. Times are per batch. Both forms park a
 * thread that cannot go on, and have the same room in all.
 */
@OperationsPerInvocation(ExchangeBenchmark.BATCHES)
public class ExchangeBenchmark extends NativeBenchmark {
    static final int BATCHES = 1 << 15;

    private static final int SLOTS = 16;

    /** With one, this is the ring alone. */
    @Param({"1", "2", "8"})
    public int producers;

    @Benchmark
    public int engine() throws Exception {
        List<Ring<Retained>> rings = Stream.generate(() -> new Ring<Retained>(pool, SLOTS, Long.MAX_VALUE, SLOTS))
                .limit(producers)
                .toList();
        try (Gather<Retained> gather = new Gather<>(rings, waker())) {
            return crew.run(producers, member -> produce(rings.get(member).producer()), () -> consume(gather));
        }
    }

    @Benchmark
    public int arrayBlockingQueue() throws Exception {
        BlockingQueue<Retained> queue = new ArrayBlockingQueue<>(SLOTS * producers);
        Crew.Share producer = _ -> {
            for (int sent = 0; sent < BATCHES / producers; sent++) {
                queue.put(Retained.NOTHING);
            }
        };
        return crew.run(producers, producer, () -> {
            for (int taken = 0; taken < BATCHES; taken++) {
                queue.take();
            }
            return BATCHES;
        });
    }

    private void produce(Ring<Retained>.Producer producer) {
        try (producer) {
            producer.onWake(waker());
            for (int sent = 0; sent < BATCHES / producers; sent++) {
                while (!producer.offer(Retained.NOTHING, 1, 0, 0)) {
                    LockSupport.park();
                }
            }
        }
    }

    private static int consume(Gather<Retained> gather) {
        int taken = 0;
        while (!gather.isFinished()) {
            if (gather.poll() != null) {
                taken++;
            } else if (!gather.isFinished()) {
                LockSupport.park();
            }
        }
        if (taken != BATCHES) {
            throw new IllegalStateException(taken + " batches of " + BATCHES + " arrived");
        }
        return taken;
    }

    private static Runnable waker() {
        Thread thread = Thread.currentThread();
        return () -> LockSupport.unpark(thread);
    }
}
