package dev.gatun.kernel;

import jdk.incubator.vector.ByteVector;
import dev.gatun.memory.Raw;
import jdk.incubator.vector.VectorSpecies;
/** {@link ByteClasses} a vector at a time. */
final class ClassesSimd extends ClassesScalar {
    private static final VectorSpecies<Byte> TEXT = Species.SHAPE.withLanes(byte.class);

    @Override
    void find(long text, int groups, int kinds, long bitmaps) {
        for (int kind = 0; kind < 4; kind++) {
            findOne(text, groups, (byte) (kinds >>> 8 * kind), bitmaps + 8L * kind);
        }
    }

    private static void findOne(long text, int groups, byte wanted, long bitmaps) {
        ByteVector pattern = ByteVector.broadcast(TEXT, wanted);
        for (int group = 0; group < groups; group++) {
            long start = Vectors.near(text + 64L * group);
            long found = 0;
            for (int lane = 0; lane < 64; lane += TEXT.length()) {
                long at = start + lane;
                ByteVector bytes = ByteVector.fromMemorySegment(TEXT, Raw.memory(at, TEXT.length()), at, Species.ORDER);
                found |= bytes.eq(pattern).toLong() << lane;
            }
            Raw.putLong(bitmaps + (long) ByteClasses.GROUP_BYTES * group, found);
        }
    }
}
