package dev.gatun.table;

import dev.gatun.store.Chunk;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** An immutable list that is extended in constant time, by sharing its array with the lists that it came from. */
final class ChunkList extends AbstractList<Chunk> implements RandomAccess {
    private final Chunk[] chunks;
    private final int size;

    ChunkList(List<Chunk> chunks) {
        this(chunks.toArray(new Chunk[0]), chunks.size());
    }

    private ChunkList(Chunk[] chunks, int size) {
        this.chunks = chunks;
        this.size = size;
    }

    /** A list may be extended only once. */
    ChunkList plus(List<Chunk> added) {
        int total = size + added.size();
        Chunk[] all = total <= chunks.length ? chunks : Arrays.copyOf(chunks, 2 * total);
        for (int index = 0; index < added.size(); index++) {
            all[size + index] = added.get(index);
        }
        return new ChunkList(all, total);
    }

    @Override
    public Chunk get(int index) {
        return chunks[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }
}
