package dev.gatun.parquet.write;

import dev.gatun.file.WriteFormat;
import dev.gatun.memory.Heap;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;

/** A finished row group that does not yet know its place in a file. */
public final class EncodedGroup implements WriteFormat.Piece {
    /** @param rows how many begin in it; 0 for a dictionary */
    record Page(byte[] header, MemorySegment body, int plainBytes, int rows) {
        int storedBytes() {
            return header.length + (int) body.byteSize();
        }
    }

    /**
     * @param metadata complete but for its offsets
     * @param columnIndex serialized, or empty if there is none
     */
    record Chunk(ColumnMetaData metadata, List<Page> pages, byte[] columnIndex) {}

    private final long rows;
    private final List<Chunk> chunks;
    private final Heap memory;

    EncodedGroup(long rows, List<Chunk> chunks, Heap memory) {
        this.rows = rows;
        this.chunks = chunks;
        this.memory = memory;
    }

    long rows() {
        return rows;
    }

    List<Chunk> chunks() {
        return chunks;
    }

    @Override
    public long bytes() {
        return memory.bytes();
    }

    @Override
    public void retain() {
        memory.retain();
    }

    @Override
    public void release() {
        memory.release();
    }
}
