package dev.gatun.parquet.write;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.apache.parquet.format.Encoding;

/** Booleans, a bit each. */
final class BooleanValues implements PageValues {
    private final Bytes bits;
    private int size;

    BooleanValues(MemoryPool pool) {
        this.bits = new Bytes(pool);
    }

    @Override
    public int add(Column values, int start, int count, boolean mayStop, Scratch scratch) {
        long more = Bits.bytes((long) size + count) - bits.size();
        Raw.fill(bits.extend(more), more, (byte) 0);
        Bits.copy(((FlatColumn) values).address(), start, bits.address(), size, count);
        size += count;
        return count;
    }

    @Override
    public Bounds bounds() {
        int set = Bits.count(bits.address(), size);
        return Bounds.ofBits(set == size ? 1 : 0, set > 0 ? 1 : 0, 1);
    }

    @Override
    public Encoding drain(Bytes page) {
        if (size > 0) {
            page.put(bits.address(), Math.ceilDiv(size, Byte.SIZE));
        }
        bits.truncate(0);
        size = 0;
        return Encoding.PLAIN;
    }

    @Override
    public int writeDictionary(Bytes page) {
        return 0;
    }

    @Override
    public void close() {
        bits.close();
    }
}
