package dev.gatun.bench.mechanism;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Threads that are started once, so that no timed run pays for starting them. */
public final class Crew implements AutoCloseable {
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

    /** One thread's share of a job. */
    @FunctionalInterface
    public interface Share {
        void run(int member) throws InterruptedException;
    }

    /** Runs {@code share} on {@code members} threads and {@code own} on this one, and gives the latter's result. */
    public <T> T run(int members, Share share, Callable<T> own) throws Exception {
        List<Future<Boolean>> started = IntStream.range(0, members)
                .mapToObj(member -> threads.submit(() -> {
                    share.run(member);
                    return true;
                }))
                .toList();
        T result = own.call();
        for (Future<Boolean> member : started) {
            member.get();
        }
        return result;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
