package dev.gatun.kernel;

import java.nio.ByteOrder;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector size of every SIMD kernel. It must be a constant, or vectors are boxed. */
final class Species {
    /** The processor's own, unless {@code -Dgatun.vectorBits} names another, as tests do. */
    static final VectorShape SHAPE = VectorShape.forBitSize(Integer.getInteger(
            "gatun.vectorBits", Math.min(512, VectorShape.preferredShape().vectorBitSize())));

    /**
     * Whether bits become a mask, and a mask compresses a vector, in one instruction each, as on AVX-512. Elsewhere
     * lookup tables are several times faster.
     */
    static final boolean HAS_MASKS = SHAPE.vectorBitSize() == 512;

    static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private Species() {}

    static <E> VectorSpecies<E> of(Class<E> lane, int bits) {
        return VectorShape.forBitSize(bits).withLanes(lane);
    }
}
