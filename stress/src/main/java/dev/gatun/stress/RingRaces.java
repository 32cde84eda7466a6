package dev.gatun.stress;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The races between a ring's two sides. Any outcome not listed, a leak among them, is forbidden. */
public final class RingRaces {
    private RingRaces() {}

    @JCStressTest
    @Description("A batch is either seen or wakes the consumer")
    @Outcome(id = "1", expect = Expect.ACCEPTABLE)
    @State
    public static class ConsumerWakeUp {
        private final RingUnderTest ring = new RingUnderTest(0);

        @Actor
        public void producer() {
            ring.offer();
        }

        @Actor
        public void consumer() {
            ring.drain();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.seenByConsumer();
        }
    }

    @JCStressTest
    @Description("Batches sent before the producer closes all arrive, in order, before the end")
    @Outcome(id = "12end", expect = Expect.ACCEPTABLE)
    @State
    public static class ProducerFinishesFirst {
        private final RingUnderTest ring = new RingUnderTest(0);

        @Actor
        public void producer() {
            ring.offer();
            ring.offer();
            ring.closeProducer();
        }

        @Actor
        public void consumer() {
            ring.drain();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.seenByConsumer();
        }
    }

    @JCStressTest
    @Description("A producer refused by a full ring is woken when it empties")
    @Outcome(id = "accepted", expect = Expect.ACCEPTABLE)
    @Outcome(id = "woken", expect = Expect.ACCEPTABLE)
    @State
    public static class ProducerWakeUp {
        private final RingUnderTest ring = new RingUnderTest(2);

        @Actor
        public void producer() {
            ring.offer();
        }

        @Actor
        public void consumer() {
            ring.drain();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.fateOfProducer();
        }
    }

    @JCStressTest
    @Description("A close reaches a blocked producer")
    @Outcome(id = "accepted", expect = Expect.ACCEPTABLE)
    @Outcome(id = "woken", expect = Expect.ACCEPTABLE)
    @State
    public static class ConsumerCloses {
        private final RingUnderTest ring = new RingUnderTest(2);

        @Actor
        public void producer() {
            ring.offer();
        }

        @Actor
        public void consumer() {
            ring.closeConsumer();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.fateOfProducer();
        }
    }

    @JCStressTest
    @Description("A batch sent while both sides close is freed exactly once")
    @Outcome(id = "accepted", expect = Expect.ACCEPTABLE)
    @State
    public static class BothClose {
        private final RingUnderTest ring = new RingUnderTest(1);

        @Actor
        public void producer() {
            ring.offer();
            ring.closeProducer();
        }

        @Actor
        public void consumer() {
            ring.closeConsumer();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.fateOfProducer();
        }
    }

    @JCStressTest
    @Description("An error is never taken for the end")
    @Outcome(id = "error", expect = Expect.ACCEPTABLE)
    @Outcome(id = "1error", expect = Expect.ACCEPTABLE)
    @State
    public static class ProducerFails {
        private final RingUnderTest ring = new RingUnderTest(0);

        @Actor
        public void producer() {
            ring.offer();
            ring.fail();
        }

        @Actor
        public void consumer() {
            ring.drain();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.seenByConsumer();
        }
    }

    @JCStressTest
    @Description("A ring that grows wakes its producer")
    @Outcome(id = "fine", expect = Expect.ACCEPTABLE)
    @State
    public static class Growth {
        private final RingUnderTest ring = new RingUnderTest(2);

        @Actor
        public void producer() {
            ring.offer();
        }

        @Actor
        public void consumer() {
            ring.grow();
        }

        @Arbiter
        public void judge(L_Result result) {
            result.r1 = ring.fateOfProducerIfRoom();
        }
    }
}
