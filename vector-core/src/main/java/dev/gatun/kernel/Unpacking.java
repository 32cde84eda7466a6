package dev.gatun.kernel;

import dev.gatun.memory.Raw;

/** Unpacks integers that lie end to end, each with its lowest bit first. */
public final class Unpacking {
    /** Below this, reaching the SIMD form costs more than it saves. */
    private static final int FEW = 48;

    private static final UnpackScalar SCALAR = new UnpackScalar();
    private static final Tiered<UnpackScalar> KERNEL = new Tiered<>(
            SCALAR,
            () -> UnpackScalar.class.cast(new UnpackSimd()),
            (k, in, count, out) -> k.unpack(in, count % 8, 1 + count % 31, count, out));

    private Unpacking() {}

    /**
     * Writes {@code count} ints, from value number {@code first} on.
     *
     * @param packed in a padded buffer
     * @param width in bits, from 1 to 32
     */
    public static void unpack(long packed, long first, int width, int count, long to) {
        if (count < FEW) {
            SCALAR.unpack(packed, first, width, count, to);
        } else {
            KERNEL.run(count, k -> k.unpack(packed, first, width, count, to));
        }
    }

    /** The value of up to 57 bits that starts at bit number {@code bit}, under {@code mask}. */
    public static long read(long packed, long bit, long mask) {
        return (Raw.getLong(packed + (bit >>> 3)) >>> (bit & 7)) & mask;
    }
}
