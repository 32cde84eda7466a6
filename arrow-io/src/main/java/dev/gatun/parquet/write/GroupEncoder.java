package dev.gatun.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Makes row groups. It holds no memory between two of them, and within one only as much as its rows need. */
final class GroupEncoder implements WriteFormat.Encoder<EncodedGroup> {
    private final List<Leaf> leaves;
    private final CompressionCodec codec;
    private final MemoryPool pool;
    private final List<ChunkEncoder> chunks = new ArrayList<>();
    private @Nullable PageStore pages;
    private long rows;

    GroupEncoder(List<Leaf> leaves, CompressionCodec codec, MemoryPool pool) {
        this.leaves = leaves;
        this.codec = codec;
        this.pool = pool;
    }

    @Override
    public void add(Batch batch, Scratch scratch) {
        if (pages == null) {
            pages = new PageStore(codec, pool);
            for (Leaf leaf : leaves) {
                chunks.add(new ChunkEncoder(leaf, pages, pool));
            }
        }
        Selection selection = batch.selection();
        Shredder shredder = new Shredder(chunks, scratch);
        for (int column = 0; column < batch.width(); column++) {
            shredder.shred(batch.column(column), selection);
        }
        rows += selection.count();
    }

    @Override
    public EncodedGroup finish(Scratch scratch) {
        List<EncodedGroup.Chunk> finished =
                chunks.stream().map(ChunkEncoder::finish).toList();
        EncodedGroup group =
                new EncodedGroup(rows, finished, requireNonNull(pages).memory());
        group.retain();
        close();
        return group;
    }

    @Override
    public void close() {
        chunks.forEach(ChunkEncoder::close);
        chunks.clear();
        if (pages != null) {
            pages.close();
        }
        pages = null;
        rows = 0;
    }
}
