package dev.gatun.kernel;

import dev.gatun.memory.Raw;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link ByteClasses} a vector at a time. */
final class ClassesSimd extends ClassesScalar {
    private static final VectorSpecies<Byte> TEXT = Species.SHAPE.withLanes(byte.class);

    @Override
    void find(long text, int groups, int kinds, long bitmaps) {
        ByteVector first = ByteVector.broadcast(TEXT, (byte) kinds);
        ByteVector second = ByteVector.broadcast(TEXT, (byte) (kinds >>> 8));
        ByteVector third = ByteVector.broadcast(TEXT, (byte) (kinds >>> 16));
        ByteVector fourth = ByteVector.broadcast(TEXT, (byte) (kinds >>> 24));
        for (int group = 0; group < groups; group++) {
            long start = Raw.near(text + 64L * group);
            long firsts = 0;
            long seconds = 0;
            long thirds = 0;
            long fourths = 0;
            for (int lane = 0; lane < 64; lane += TEXT.length()) {
                long at = start + lane;
                ByteVector bytes = ByteVector.fromMemorySegment(TEXT, Raw.memory(at, TEXT.length()), at, Species.ORDER);
                firsts |= bytes.eq(first).toLong() << lane;
                seconds |= bytes.eq(second).toLong() << lane;
                thirds |= bytes.eq(third).toLong() << lane;
                fourths |= bytes.eq(fourth).toLong() << lane;
            }
            long target = Raw.near(bitmaps + (long) ByteClasses.GROUP_BYTES * group);
            Raw.putLong(target, firsts);
            Raw.putLong(target + 8, seconds);
            Raw.putLong(target + 16, thirds);
            Raw.putLong(target + 24, fourths);
        }
    }
}
