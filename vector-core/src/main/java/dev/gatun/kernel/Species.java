package dev.gatun.kernel;

import java.nio.ByteOrder;
import jdk.incubator.vector.VectorShape;

/** The vector size of every SIMD kernel. It must be a constant, or vectors are boxed. */
final class Species {
    /** The processor's own, unless {@code -Dgatun.vectorBits} names another, as tests do. */
    static final VectorShape SHAPE = VectorShape.forBitSize(Integer.getInteger(
            "gatun.vectorBits", Math.min(512, VectorShape.preferredShape().vectorBitSize())));

    /** For work that comes in small pieces: one byte of a bitmap, or one short string. */
    static final VectorShape AT_MOST_256 = SHAPE.vectorBitSize() > 256 ? VectorShape.S_256_BIT : SHAPE;

    static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private Species() {}
}
