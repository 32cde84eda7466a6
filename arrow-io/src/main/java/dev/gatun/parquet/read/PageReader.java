package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.file.RangeReader;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.parquet.Codecs;
import dev.gatun.parquet.Thrift;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads a chunk's pages by their offsets, through a window of the file that moves as needed. */
final class PageReader implements AutoCloseable {
    /** @param body the offset of what follows the header */
    record Page(long offset, PageHeader header, long body) {
        long end() {
            return body + header.compressed_page_size;
        }
    }

    private static final long LOCAL_WINDOW = 16 << 10;
    private static final long REMOTE_WINDOW = 4 << 20;
    /** Enough for the next header to come with a page. */
    private static final long READ_AHEAD = 256;

    private final Chunk chunk;
    private @Nullable Buffer window;
    private long windowStart;

    PageReader(Chunk chunk) {
        this.chunk = chunk;
    }

    /** Reads only the header. */
    Page at(long offset) throws IOException {
        chunk.checkAlive();
        long available = chunk.file().size() - offset;
        PageHeader header = new PageHeader();
        int length = Thrift.readHeader(
                header, count -> Raw.getBytes(bytes(offset, count).address(), count), available, "a page header");
        if (header.compressed_page_size < 0 || header.compressed_page_size > available - length) {
            throw Corrupt.data("a page claims %d bytes at offset %d, which lie outside the file"
                    .formatted(header.compressed_page_size, offset + length));
        }
        return new Page(offset, header, offset + length);
    }

    /** The page's content, which the caller must release. */
    Buffer decompress(Page page) throws IOException {
        PageHeader header = page.header;
        Buffer stored = bytes(page.body, header.compressed_page_size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored.segment().asByteBuffer());
            if ((int) checksum.getValue() != header.crc) {
                throw Corrupt.data("the page at offset " + page.offset + " is corrupt: its checksum does not match");
            }
        }
        CompressionCodec codec = requireNonNull(chunk.metadata().codec);
        long levels = 0;
        if (header.type == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 second = requireNonNull(header.data_page_header_v2);
            levels = (long) second.repetition_levels_byte_length + second.definition_levels_byte_length;
            codec = second.is_compressed ? codec : CompressionCodec.UNCOMPRESSED;
        }
        if (levels < 0 || levels > stored.size()) {
            throw Corrupt.data("a page of " + stored.size() + " bytes claims " + levels + " bytes of levels");
        }
        return Codecs.decompress(codec, stored, (int) levels, header.uncompressed_page_size, chunk.pool());
    }

    /** The range to {@link #keep}, so that the pages between two offsets need no other read. */
    RangeReader.Range rangeOf(long start, long end) {
        return new RangeReader.Range(
                start, Math.min(end + READ_AHEAD, chunk.file().size()) - start);
    }

    /** Takes over bytes that were read from {@code offset}. */
    void keep(long offset, Buffer bytes) {
        close();
        window = bytes;
        windowStart = offset;
    }

    @Override
    public void close() {
        if (window != null) {
            window.release();
            window = null;
        }
    }

    /** Borrowed until the next read. */
    private Buffer bytes(long offset, long length) throws IOException {
        Buffer held = window;
        if (held == null || offset < windowStart || offset + length > windowStart + held.size()) {
            long usual = chunk.file().file().isLocal() ? LOCAL_WINDOW : REMOTE_WINDOW;
            long end = Math.max(offset + length, Math.min(offset + usual, chunk.end()));
            close();
            held = chunk.file().read(offset, rangeOf(offset, end).length(), chunk.pool());
            keep(offset, held);
        }
        return held.slice(offset - windowStart, length);
    }
}
