package dev.gatun.parquet;

import io.airlift.compress.v3.xxhash.XxHash64Hasher;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.IntStream;

/** The arithmetic of Parquet's Bloom filter: a value sets one bit in each of the eight words of one block. */
public final class SplitBlockBloom {
    public static final int BLOCK_BYTES = 32;

    /** The format fixes these. */
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    private SplitBlockBloom() {}

    /** @param plain a value in the PLAIN encoding, without a length */
    public static long hash(byte[] plain) {
        return XxHash64Hasher.hash(plain);
    }

    /** Where the block for {@code hash} starts, in a filter of {@code bytes}. */
    public static long blockOffset(long hash, int bytes) {
        return BLOCK_BYTES * (((hash >>> 32) * (bytes / BLOCK_BYTES)) >>> 32);
    }

    public static boolean mayContain(MemorySegment block, long hash) {
        return IntStream.range(0, SALTS.length).allMatch(word -> {
            int bit = ((int) hash * SALTS[word]) >>> 27;
            return ((block.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, word) >>> bit) & 1) != 0;
        });
    }
}
