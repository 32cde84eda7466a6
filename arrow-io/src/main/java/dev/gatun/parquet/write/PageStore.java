package dev.gatun.parquet.write;

import dev.gatun.error.ErrorCode;
import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Compresses and keeps the pages of one row group, which all its columns draft in one buffer. */
final class PageStore implements AutoCloseable {
    /** A page's sizes are ints, even if its codec makes it larger. */
    private static final long LARGEST_PAGE = 1_800_000_000;

    private final CompressionCodec codec;
    private final @Nullable Compressor compressor;
    private final Heap memory;
    private final Bytes draft;

    PageStore(CompressionCodec codec, MemoryPool pool) {
        this.codec = codec;
        this.compressor = switch (codec) {
            case SNAPPY -> SnappyCompressor.create();
            case ZSTD -> ZstdCompressor.create();
            default -> null;
        };
        this.memory = new Heap(pool);
        this.draft = new Bytes(pool);
    }

    CompressionCodec codec() {
        return codec;
    }

    /** What the stored pages lie in. */
    Heap memory() {
        return memory;
    }

    /** The content of the next page. */
    Bytes draft() {
        return draft;
    }

    /** Makes a page of the draft, and empties that. Fills in the header's sizes and checksum. */
    EncodedGroup.Page store(PageHeader header, int rows, Leaf leaf) {
        if (draft.size() > LARGEST_PAGE) {
            throw leaf.error(ErrorCode.LIMIT_EXCEEDED, "one row needs a page of over " + LARGEST_PAGE + " bytes");
        }
        int size = (int) draft.size();
        MemorySegment body = compress(Raw.segment(draft.address(), size));
        draft.truncate(0);
        CRC32 crc = new CRC32();
        crc.update(body.asByteBuffer());
        header.setUncompressed_page_size(size)
                .setCompressed_page_size((int) body.byteSize())
                .setCrc((int) crc.getValue());
        byte[] head = Serialized.of(header);
        return new EncodedGroup.Page(head, body, head.length + size, rows);
    }

    private MemorySegment compress(MemorySegment plain) {
        int size = (int) plain.byteSize();
        if (compressor == null) {
            return Raw.segment(memory.allocate(size), size).copyFrom(plain);
        }
        int most = compressor.maxCompressedLength(size);
        MemorySegment room = Raw.segment(memory.reserve(most), most);
        int length = compressor.compress(plain, room);
        memory.commit(length);
        return room.asSlice(0, length);
    }

    @Override
    public void close() {
        draft.close();
        memory.release();
    }
}
