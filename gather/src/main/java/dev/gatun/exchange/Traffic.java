package dev.gatun.exchange;

/**
 * What went through some rings.
 *
 * @param producerStalls how often a producer found its ring full
 * @param consumerStalls how often the consumer found a ring empty and had to be told of the next batch
 * @param wakeUps how often one side woke the other from such a stall
 */
public record Traffic(long rings, long batches, long producerStalls, long consumerStalls, long wakeUps) {
    public Traffic plus(Traffic other) {
        return new Traffic(
                rings + other.rings,
                batches + other.batches,
                producerStalls + other.producerStalls,
                consumerStalls + other.consumerStalls,
                wakeUps + other.wakeUps);
    }
}
