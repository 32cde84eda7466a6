package dev.gatun.csv.block;

import dev.gatun.file.RangeReader;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.io.IOException;

/** Blocks that are read in parallel: each has the lines that start in its range of the file. */
final class RangeBlocks implements Blocks {
    private static final int USUAL_OVERHANG = 4 << 10;

    private final RangeReader file;
    private final long start;
    private final int blockBytes;
    private long position;
    private boolean done;

    RangeBlocks(RangeReader file, long start, int blockBytes) {
        this.file = file;
        this.start = Math.min(start, file.size());
        this.blockBytes = blockBytes;
        this.position = this.start;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public Block next() {
        long from = position;
        long to = Math.min(from + blockBytes, file.size());
        position = to;
        done = to == file.size();
        return pool -> from == to ? pool.allocate(0) : read(from, to, pool);
    }

    private Buffer read(long from, long to, MemoryPool pool) throws IOException {
        // The byte before tells whether a line starts with the range.
        long first = from == start ? from : from - 1;
        int own = (int) (to - first);
        for (int overhang = USUAL_OVERHANG; ; overhang = Math.min(16 * overhang, Lines.LONGEST_ROW + 4)) {
            boolean toEnd = to + overhang >= file.size();
            try (Scratch holder = new Scratch(pool)) {
                Buffer text = fetch(first, toEnd ? file.size() - first : own + overhang, toEnd, holder);
                int begin = from == start ? 0 : Lines.next(text, 0);
                if (begin < 0 || begin >= own) {
                    return pool.allocate(0);
                }
                int end = Lines.next(text, own - 1);
                // A CR that was read last may be half of a CRLF.
                boolean found = end >= 0 && (toEnd || end < text.size());
                if (found || overhang > Lines.LONGEST_ROW) {
                    text.retain();
                    return text.slice(begin, (found ? end : text.size() - 1) - begin);
                }
            }
        }
    }

    private Buffer fetch(long offset, long length, boolean toEnd, Scratch holder) throws IOException {
        Buffer room = holder.hold(holder.pool().allocate(length + 1));
        file.read(offset, room.slice(0, length).segment());
        Raw.putByte(room.address() + length, (byte) '\n');
        return toEnd && !Lines.isBreak(Raw.getByte(room.address() + length - 1)) ? room : room.slice(0, length);
    }
}
