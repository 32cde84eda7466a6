package dev.gatun.row;

/** Estimates how many distinct hashes it has seen, to within a few percent (HyperLogLog, Flajolet et al., 2007). */
public final class DistinctSketch {
    private static final int REGISTERS = 1 << 10;
    private static final double BIAS_CORRECTION = 0.7213 / (1 + 1.079 / REGISTERS);

    private final byte[] ranks = new byte[REGISTERS];

    /** Uses the upper 48 bits. */
    public void add(long hash) {
        int register = (int) (hash >>> 16) & (REGISTERS - 1);
        ranks[register] = (byte) Math.max(ranks[register], Long.numberOfLeadingZeros(hash | 1 << 25) + 1);
    }

    /** Makes this a sketch of the hashes that either has seen. */
    public void addAll(DistinctSketch other) {
        for (int register = 0; register < REGISTERS; register++) {
            ranks[register] = (byte) Math.max(ranks[register], other.ranks[register]);
        }
    }

    public long estimate() {
        double sum = 0;
        int empty = 0;
        for (byte rank : ranks) {
            sum += 1.0 / (1L << rank);
            empty += rank == 0 ? 1 : 0;
        }
        double estimate = BIAS_CORRECTION * REGISTERS * REGISTERS / sum;
        // That is too high for few hashes, which the registers still empty count better.
        boolean few = estimate <= 2.5 * REGISTERS && empty > 0;
        return Math.round(few ? REGISTERS * Math.log((double) REGISTERS / empty) : estimate);
    }
}
