package dev.gatun.bench.measure;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Times rival ways of doing one job. Each is run once and then warmed up. After that they take turns, so that a
 * passing load on the machine falls on all of them.
 */
public record Stopwatch(Duration warmUp, Duration measurement) {
    private static final int TURNS = 5;
    private static final int MOST_WARM_UP_FACTOR = 8;
    private static final int QUIET_JIT_PERCENT = 5;

    /** One job, done anew at each call. */
    @FunctionalInterface
    public interface Work {
        void run() throws Exception;

        /** Comes before each run, and is not timed. */
        default void prepare() throws Exception {}

        static Work after(Work preparation, Work timed) {
            return new Work() {
                @Override
                public void prepare() throws Exception {
                    preparation.run();
                }

                @Override
                public void run() throws Exception {
                    timed.run();
                }
            };
        }
    }

    /** In milliseconds. {@code steady} is the median after the warm-up. */
    public record Timing(double first, double steady) {
        @Override
        public String toString() {
            return "first %9s ms, steady %9s ms".formatted(Report.millis(first), Report.millis(steady));
        }
    }

    public List<Timing> time(List<Work> rivals) throws Exception {
        List<Double> firsts = new ArrayList<>();
        List<List<Double>> samples = new ArrayList<>();
        for (Work work : rivals) {
            firsts.add(once(work));
            samples.add(new ArrayList<>());
            warm(work);
        }
        for (int turn = 0; turn < TURNS; turn++) {
            for (int rival = 0; rival < rivals.size(); rival++) {
                samples.get(rival).addAll(repeat(rivals.get(rival), measurement.dividedBy(TURNS)));
            }
        }
        return IntStream.range(0, rivals.size())
                .mapToObj(rival -> new Timing(firsts.get(rival), median(samples.get(rival))))
                .toList();
    }

    /** Repeats {@code work} until the JIT and the SIMD kernels have settled, within bounds on the time. */
    public void warm(Work work) throws Exception {
        long start = System.nanoTime();
        long elapsed = 0;
        boolean settled = false;
        while (elapsed < warmUp.toNanos() * (settled ? 1 : MOST_WARM_UP_FACTOR)) {
            long compiled = compilerNanos();
            long before = elapsed;
            repeat(work, warmUp.dividedBy(2));
            elapsed = System.nanoTime() - start;
            settled = 100 * (compilerNanos() - compiled) < QUIET_JIT_PERCENT * (elapsed - before) && !simdIsWarming();
        }
    }

    private static List<Double> repeat(Work work, Duration time) throws Exception {
        List<Double> samples = new ArrayList<>();
        long start = System.nanoTime();
        do {
            samples.add(once(work));
        } while (System.nanoTime() - start < time.toNanos());
        return samples;
    }

    private static double once(Work work) throws Exception {
        work.prepare();
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    public static double median(List<Double> samples) {
        List<Double> sorted = samples.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    private static long compilerNanos() {
        return TimeUnit.MILLISECONDS.toNanos(
                ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
    }

    private static boolean simdIsWarming() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("gatun-simd-warm-up"));
    }
}
