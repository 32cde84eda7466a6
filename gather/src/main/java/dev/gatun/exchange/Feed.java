package dev.gatun.exchange;

import dev.gatun.memory.Retained;
import org.jspecify.annotations.Nullable;

/** Items for one consumer, which asks for them and never waits. */
public interface Feed<T extends Retained> extends AutoCloseable {
    /**
     * The next item and the hold on it. If null, the feed {@linkplain #isFinished is finished} or the consumer will
     * be woken.
     *
     * @throws GatunException as soon as a producer has failed
     */
    @Nullable
    T poll();

    boolean isFinished();

    /** Lets blocked producers run further ahead, because the consumer is starved of something else. */
    default void grow(RingBudget budget) {}

    /** Drops what is unread and stops the producers. */
    @Override
    void close();
}
