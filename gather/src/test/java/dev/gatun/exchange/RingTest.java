package dev.gatun.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RingTest {
    private final MemoryPool pool = new MemoryPool(1 << 24);
    private final AtomicInteger live = new AtomicInteger();
    private final AtomicInteger producerWakes = new AtomicInteger();
    private final AtomicInteger consumerWakes = new AtomicInteger();
    private final List<Ring<Item>> rings = new ArrayList<>();

    private final class Item extends RefCounted {
        final int number;

        Item(int number) {
            this.number = number;
            live.incrementAndGet();
        }

        @Override
        protected void free() {
            live.decrementAndGet();
        }
    }

    @AfterEach
    void nothingLeaks() {
        for (Ring<Item> ring : rings) {
            ring.producer().close();
            ring.consumer().close();
        }
        assertThat(live).hasValue(0);
        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void wakesABlockedProducerOnceAQuarterIsFree() {
        Ring<Item> ring = ring(16, 1000);
        assertThat(fill(ring, 1)).isEqualTo(16);
        Gather<Item> gather = gather();
        assertThat(take(gather, 3)).containsExactly(0, 1, 2);
        assertThat(producerWakes).hasValue(0);
        assertThat(take(gather, 13)).hasSize(13);
        assertThat(producerWakes).hasValue(1);
    }

    @Test
    void wakesTheProducerOfARingWithNoBoundOnBytes() {
        assertThat(fill(ring(16, Long.MAX_VALUE), 1)).isEqualTo(16);
        assertThat(take(gather(), 16)).hasSize(16);
        assertThat(producerWakes).hasValue(1);
    }

    @Test
    void isBoundedInBytesButTakesOneBatchOfAnySize() {
        assertThat(fill(ring(16, 1000), 300)).isEqualTo(4);
        assertThat(fill(ring(16, 1000), 5000)).isEqualTo(1);
    }

    @Test
    void wakesTheConsumerForALoneBatchAndOnlyWhenItWaits() {
        Ring<Item> ring = ring(16, 1000);
        Gather<Item> gather = gather();
        assertThat(gather.poll()).isNull();
        offer(ring, 7, 0, 0);
        assertThat(consumerWakes).hasValue(1);
        offer(ring, 8, 0, 0);
        assertThat(consumerWakes).hasValue(1);
        ring.producer().close();
        assertThat(take(gather, 9)).containsExactly(7, 8);
        assertThat(gather.isFinished()).isTrue();
    }

    @Test
    void drainsOneRingBeforeTheNext() {
        Ring<Item> first = ring(16, 1000);
        Ring<Item> second = ring(16, 1000);
        for (int number = 0; number < 6; number++) {
            offer(number % 2 == 0 ? first : second, number, 0, 0);
        }
        assertThat(take(gather(), 9)).containsExactly(0, 2, 4, 1, 3, 5);
    }

    @Test
    void anErrorOvertakesWaitingBatches() {
        fill(ring(16, 1000), 1);
        Ring<Item> failing = ring(16, 1000);
        Gather<Item> gather = gather();
        assertThat(take(gather, 1)).hasSize(1);
        failing.producer().fail(new GatunException(ErrorCode.IO, "disk gone"));
        assertThatThrownBy(gather::poll).hasMessage("disk gone");
    }

    @Test
    void anEarlyCloseFreesBatchesAndWakesTheProducer() {
        Ring<Item> ring = ring(4, 1000);
        fill(ring, 1);
        gather().close();
        assertThat(live).hasValue(0);
        assertThat(producerWakes).hasValue(1);
        assertThat(ring.producer().isAbandoned()).isTrue();
    }

    @Test
    void orderedGatherGrowsOtherRingsWhileItsChunkIsLate() {
        Ring<Item> late = ring(2, 1000);
        Ring<Item> early = ring(2, 1000);
        OrderedGather<Item> gather = new OrderedGather<>(rings, new RingBudget(pool), consumerWakes::incrementAndGet);
        for (int chunk = 1; chunk <= 20; chunk++) {
            if (!offer(early, chunk, chunk, chunk + 1)) {
                assertThat(gather.poll()).isNull();
                assertThat(offer(early, chunk, chunk, chunk + 1)).isTrue();
            }
        }
        offer(late, 0, 0, 1);
        assertThat(take(gather, 99))
                .isEqualTo(IntStream.rangeClosed(0, 20).boxed().toList());
    }

    @Test
    void growthStopsAtTheBudget() {
        Ring<Item> ring = ring(2, 1 << 20);
        RingBudget budget = new RingBudget(pool);
        int accepted = 0;
        for (int round = 0; round < 10; round++) {
            accepted += fill(ring, 1 << 19);
            ring.consumer().grow(budget);
        }
        assertThat(accepted).isGreaterThan(2).isLessThanOrEqualTo(2 + (int) ((pool.limit() / 8) >> 19));
    }

    private Ring<Item> ring(int slots, long bytes) {
        Ring<Item> ring = new Ring<>(pool, slots, bytes, 64);
        ring.producer().onWake(producerWakes::incrementAndGet);
        rings.add(ring);
        return ring;
    }

    private Gather<Item> gather() {
        return new Gather<>(rings, consumerWakes::incrementAndGet);
    }

    private int fill(Ring<Item> ring, long bytesEach) {
        int count = 0;
        while (offer(ring, count, bytesEach, 0, 0)) {
            count++;
        }
        return count;
    }

    private boolean offer(Ring<Item> ring, int number, long position, long next) {
        return offer(ring, number, 1, position, next);
    }

    private boolean offer(Ring<Item> ring, int number, long bytes, long position, long next) {
        Item item = new Item(number);
        boolean accepted = ring.producer().offer(item, bytes, position, next);
        if (!accepted) {
            item.release();
        }
        return accepted;
    }

    private static List<Integer> take(Inflow<Item> gather, int most) {
        List<Integer> numbers = new ArrayList<>();
        for (Item item = gather.poll(); item != null; item = numbers.size() < most ? gather.poll() : null) {
            numbers.add(item.number);
            item.release();
        }
        return numbers;
    }
}
