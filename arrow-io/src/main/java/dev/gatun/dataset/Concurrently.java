package dev.gatun.dataset;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.file.Deadline;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Does something that waits, such as reading a footer, for many files at once. */
final class Concurrently {
    /** How many requests a server is asked to have under way. */
    static final int REMOTE = 16;

    private record Outcome<R>(@Nullable R result, @Nullable GatunException failure) {}

    private Concurrently() {}

    /** The results in order, or the first failure. No call is interrupted, which would close a zip file's channel. */
    static <T, R> List<R> map(List<T> items, int width, Function<T, R> work) {
        AtomicBoolean stopped = new AtomicBoolean();
        Deadline deadline = Deadline.currentOr(null);
        Function<T, Outcome<R>> guarded = item -> deadline.cover(() -> {
            try {
                Deadline.check();
                return new Outcome<>(stopped.get() ? null : work.apply(item), null);
            } catch (RuntimeException | VirtualMachineError failure) {
                stopped.set(true);
                return new Outcome<>(null, GatunException.from(failure));
            }
        });
        List<Outcome<R>> outcomes = width == 1 || items.size() < 2
                ? items.stream().map(guarded).toList()
                : items.stream().gather(Gatherers.mapConcurrent(width, guarded)).toList();
        for (Outcome<R> outcome : outcomes) {
            if (outcome.failure() != null) {
                throw outcome.failure();
            }
        }
        return outcomes.stream()
                .<R>map(outcome -> requireNonNull(outcome.result()))
                .toList();
    }
}
