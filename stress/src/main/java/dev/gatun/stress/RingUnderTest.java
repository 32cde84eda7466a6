package dev.gatun.stress;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.exchange.Gather;
import dev.gatun.exchange.Ring;
import dev.gatun.exchange.RingBudget;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A two-slot ring behind a Gather, with a record of what each side saw. Each field has one writer. */
final class RingUnderTest {
    private static final MemoryPool POOL = new MemoryPool(1L << 32);

    private final Ring<Item> ring = new Ring<>(POOL, 2, 1000, 4);
    private final AtomicInteger live = new AtomicInteger();
    private final Gather<Item> gather;
    private final StringBuilder taken = new StringBuilder();
    private int offered;
    private boolean refused;
    private volatile boolean producerWoken;
    private volatile boolean consumerWoken;

    /** Its number is a plain field, so that a missing release or acquire can show as 0. */
    private final class Item extends RefCounted {
        int number;

        @Override
        protected void free() {
            live.decrementAndGet();
        }
    }

    RingUnderTest(int alreadyIn) {
        ring.producer().onWake(() -> producerWoken = true);
        gather = new Gather<>(List.of(ring), () -> consumerWoken = true);
        for (int count = 0; count < alreadyIn; count++) {
            offer();
        }
    }

    void offer() {
        Item item = new Item();
        live.incrementAndGet();
        item.number = offered + 1;
        refused = !ring.producer().offer(item, 1, 0, 0);
        if (refused) {
            item.release();
        } else {
            offered++;
        }
    }

    void closeProducer() {
        ring.producer().close();
    }

    void fail() {
        ring.producer().fail(new GatunException(ErrorCode.IO, "error"));
    }

    /** Polls until told to wait, as a task does, and notes the numbers and how it ended. */
    void drain() {
        try {
            for (Item item = gather.poll(); item != null; item = gather.poll()) {
                taken.append(item.number);
                item.release();
            }
            taken.append(gather.isFinished() ? "end" : "");
        } catch (GatunException failure) {
            taken.append(failure.getMessage());
        }
    }

    void grow() {
        gather.grow(new RingBudget(POOL));
    }

    void closeConsumer() {
        gather.close();
    }

    /** What the consumer has seen once it has acted on its wake-up, if it got one. */
    String seenByConsumer() {
        if (consumerWoken && taken.indexOf("e") < 0) {
            drain();
        }
        return finish(taken.toString());
    }

    String fateOfProducer() {
        return finish(!refused ? "accepted" : producerWoken ? "woken" : "stuck");
    }

    /** Whether the producer would be left asleep although the ring has room. */
    String fateOfProducerIfRoom() {
        boolean asleep = refused && !producerWoken;
        offer();
        return finish(asleep && !refused ? "stuck" : "fine");
    }

    private String finish(String outcome) {
        closeProducer();
        closeConsumer();
        return live.get() == 0 ? outcome : "leak of " + live.get();
    }
}
