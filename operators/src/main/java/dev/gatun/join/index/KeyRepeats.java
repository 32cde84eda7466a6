package dev.gatun.join.index;

import dev.gatun.key.Hashing;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.row.DistinctSketch;

/** How many right rows share their keys, and so how many a left row would have to try. Thread-safe. */
final class KeyRepeats {
    /** With fewer rows for each key, testing them all costs less than a search. */
    private static final int ROWS_WORTH_A_SEARCH = 16;

    /** One key with so many is worth it too, since most left rows may have just that one. */
    private static final int ROWS_OF_A_COMMON_KEY = 256;

    private final int rows;
    private final DistinctSketch distinct = new DistinctSketch();
    private final int buckets;
    private final long counts;
    private int fullestBucket;

    KeyRepeats(int rows, Scratch memory) {
        this.rows = rows;
        this.buckets = Integer.highestOneBit(rows / ROWS_WORTH_A_SEARCH | 1);
        this.counts = memory.allocate(4L * buckets).fill(0).address();
    }

    /** @param codes the address of a hash of each row's keys */
    synchronized void add(long codes, int count) {
        for (int row = 0; row < count; row++) {
            long hash = Hashing.finish(Raw.getLong(codes + 8L * row));
            long bucket = counts + 4 * (hash >>> 24 & (buckets - 1));
            distinct.add(hash);
            Raw.putInt(bucket, Raw.getInt(bucket) + 1);
            fullestBucket = Math.max(fullestBucket, Raw.getInt(bucket));
        }
    }

    synchronized boolean areWorthASearch() {
        return fullestBucket >= ROWS_OF_A_COMMON_KEY || (rows > 0 && rows >= ROWS_WORTH_A_SEARCH * distinct.estimate());
    }
}
