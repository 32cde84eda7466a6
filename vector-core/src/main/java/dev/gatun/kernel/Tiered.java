package dev.gatun.kernel;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One kernel, served by its scalar twin until the SIMD form has been compiled and measured to be faster. Vector API
 * code is many times slower than scalar code before C2 compiles it, so once a kernel has done enough work to repay
 * that, a background thread warms it on sample data. Without C2 it never wins, and the twin stays.
 *
 * <p>{@code -Dgatun.simd=eager} starts with SIMD, and {@code -Dgatun.simd=off} never uses it.
 */
final class Tiered<K> {
    /** A call of the kernel on {@code count} values at {@code input}, with as much room at {@code output}. */
    @FunctionalInterface
    interface Exercise<K> {
        void run(K kernels, long input, int count, long output);
    }

    private static final String MODE = System.getProperty("gatun.simd", "tiered");
    private static final boolean AVAILABLE = !MODE.equals("off") && hasVectorModule();
    private static final long VALUES_BEFORE_WARMING = 4 << 20;
    private static final int SAMPLE_VALUES = 2048;
    private static final int CALLS_PER_ROUND = 2_000;
    private static final int ROUNDS = 150;
    private static final Duration PAUSE = Duration.ofMillis(2);

    /** Not static, so that it is no constant. */
    private final MethodHandle apply = functionApply();

    private final Supplier<K> simd;
    private final Exercise<K> exercise;
    private final AtomicBoolean settledOrWarming;
    private volatile K current;
    // Racy on purpose: a lost update only puts the warm-up off by a batch.
    private long valuesLeft = VALUES_BEFORE_WARMING;
    private long patience = VALUES_BEFORE_WARMING;

    /** @param simd must be a lambda, not a constructor reference, which would load the class at once */
    Tiered(K scalar, Supplier<K> simd, Exercise<K> exercise) {
        boolean eager = AVAILABLE && MODE.equals("eager");
        this.simd = simd;
        this.exercise = exercise;
        this.current = eager ? simd.get() : scalar;
        this.settledOrWarming = new AtomicBoolean(eager || !AVAILABLE);
    }

    /**
     * Calls the form for {@code count} values, through a handle that C2 cannot see past. Inlined deep in a large
     * caller, a kernel would run into the limits on inlining, and then box every vector.
     */
    @SuppressWarnings("unchecked")
    <R> R call(long count, Function<K, R> kernel) {
        try {
            return (R) (Object) apply.invokeExact(kernel, (Object) pick(count));
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** As {@link #call}. */
    void run(long count, Consumer<K> kernel) {
        call(count, kernels -> {
            kernel.accept(kernels);
            return kernels;
        });
    }

    /** The form to call for {@code count} values. Used directly only where a call is too short to afford a handle. */
    K pick(long count) {
        if (!settledOrWarming.get()) {
            valuesLeft -= count;
            if (valuesLeft <= 0 && settledOrWarming.compareAndSet(false, true)) {
                Thread.ofPlatform().daemon().name("gatun-simd-warm-up").start(this::warm);
            }
        }
        return current;
    }

    private void warm() {
        try (MemoryPool pool = new MemoryPool(1 << 20);
                Scratch scratch = new Scratch(pool)) {
            long input = sample(scratch);
            long output = scratch.allocate(16 * SAMPLE_VALUES).address();
            K candidate = simd.get();
            for (int round = 0; round < ROUNDS; round++) {
                if (exerciseAndCompare(candidate, round < ROUNDS / 10 ? CALLS_PER_ROUND : 0, input, output)) {
                    current = candidate;
                    return;
                }
                LockSupport.parkNanos(PAUSE.toNanos() * (1 + round / 10));
            }
        }
        // C2 may only have been busy. Try again, ever more seldom.
        patience *= 8;
        valuesLeft = patience;
        settledOrWarming.set(false);
    }

    /** Returns whether the candidate is now the faster. */
    private boolean exerciseAndCompare(K candidate, int calls, long input, long output) {
        // One kernel at a time, so that queries keep all cores but one.
        synchronized (Tiered.class) {
            // Short and ragged, so that the profile sees tails and C2 leaves no trap in them.
            for (int call = 0; call < calls; call++) {
                exercise.run(candidate, input + 16L * (call & 127), call % 150, output);
            }
            return bestTime(candidate, input, output) < bestTime(current, input, output);
        }
    }

    private long bestTime(K kernels, long input, long output) {
        long best = Long.MAX_VALUE;
        for (int attempt = 0; attempt < 5; attempt++) {
            long start = System.nanoTime();
            exercise.run(kernels, input, SAMPLE_VALUES, output);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best;
    }

    private static long sample(Scratch scratch) {
        Buffer sample = scratch.allocate(32 * SAMPLE_VALUES);
        SplittableRandom random = new SplittableRandom(1);
        for (long at = 0; at < sample.size(); at += 8) {
            Raw.putLong(sample.address() + at, random.nextLong() & 0x3F3F_3F3F_3F3F_3F3FL);
        }
        return sample.address();
    }

    private static MethodHandle functionApply() {
        try {
            return MethodHandles.lookup().findVirtual(Function.class, "apply", MethodType.genericMethodType(1));
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static boolean hasVectorModule() {
        boolean present = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
        if (!present) {
            // Plain stderr: a logging backend may take two lines, or drop it.
            System.err.println("Gatun: running on scalar kernels; start Java with"
                    + " --add-modules jdk.incubator.vector to use SIMD.");
        }
        return present;
    }
}
