package dev.gatun.parquet.write;

import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;

/** One kind of level for the page at hand. While all are the greatest, as without nulls, they are only counted. */
final class PageLevels implements AutoCloseable {
    private final int greatest;
    private final Bytes levels;
    private int counted;

    PageLevels(int greatest, MemoryPool pool) {
        this.greatest = greatest;
        this.levels = new Bytes(pool);
    }

    /** @param from the address of ints, or 0 if they are all the greatest */
    void add(long from, int start, int end) {
        if (from == 0) {
            counted += end - start;
        } else {
            spellOut();
            levels.put(from + 4L * start, 4L * (end - start));
        }
    }

    /** Moves the levels to {@code page}, after their length. */
    void drain(Bytes page) {
        if (greatest > 0) {
            page.extend(Integer.BYTES);
            long start = page.size();
            int width = BitPacking.width(greatest);
            if (levels.size() == 0) {
                Hybrid.writeRun(greatest, counted, width, page);
            } else {
                spellOut();
                Hybrid.write(levels.address(), (int) (levels.size() / Integer.BYTES), width, page);
            }
            Raw.putInt(page.address() + start - Integer.BYTES, (int) (page.size() - start));
        }
        levels.truncate(0);
        counted = 0;
    }

    private void spellOut() {
        long to = levels.extend(4L * counted);
        for (int i = 0; i < counted; i++) {
            Raw.putInt(to + 4L * i, greatest);
        }
        counted = 0;
    }

    @Override
    public void close() {
        levels.close();
    }
}
