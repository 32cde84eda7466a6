package dev.gatun.parquet;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages. A page's claim to a size is believed only as far as its codec could make it true. */
public final class Codecs {
    private static final int STREAM_STEP = 64 << 10;
    private static final ValueLayout.OfInt BIG_ENDIAN_INT =
            ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);

    private Codecs() {}

    /**
     * Exactly {@code size} bytes, which the caller must release.
     *
     * @param plain how many bytes at the start, of both the page and the result, are not compressed
     */
    public static Buffer decompress(CompressionCodec codec, Buffer page, int plain, int size, MemoryPool pool) {
        if (codec == CompressionCodec.LZO) {
            throw new GatunException(ErrorCode.UNSUPPORTED, "the codec LZO is not supported");
        }
        if (codec == CompressionCodec.UNCOMPRESSED || (plain == page.size() && plain == size)) {
            checkSize(page.size(), size);
            page.retain();
            return page;
        }
        MemorySegment input = page.segment().asSlice(plain);
        long likely = plain + input.byteSize() * ratio(codec);
        boolean isStream = codec == CompressionCodec.GZIP || codec == CompressionCodec.BROTLI;
        if (size < plain || (size > likely && !isStream)) {
            throw Corrupt.data("a %s page of %d bytes claims to hold %d".formatted(codec, page.size(), size));
        }
        try (Scratch scratch = new Scratch(pool)) {
            Buffer output = scratch.allocate(Math.min(size, likely));
            Raw.copy(page.address(), output.address(), plain);
            if (isStream) {
                output = drain(open(codec, input), output, plain, size, scratch);
            } else if (size > plain && !isSnappyOfWords(codec, page, output, plain)) {
                checkSize(plain + block(codec, input, output.segment().asSlice(plain)), size);
            }
            output.retain();
            return output;
        } catch (GatunException known) {
            throw known;
        } catch (IOException | RuntimeException failure) {
            throw new GatunException(ErrorCode.INVALID_DATA, "a page's " + codec + " data is corrupt", failure);
        }
    }

    /** The most that a byte of a block can stand for. Of a stream, a guess: its output grows as it proves longer. */
    private static long ratio(CompressionCodec codec) {
        return switch (codec) {
            case SNAPPY -> 22;
            case LZ4, LZ4_RAW -> 255;
            case ZSTD -> 32 << 10;
            default -> 64;
        };
    }

    /** If so, it has been decompressed. */
    private static boolean isSnappyOfWords(CompressionCodec codec, Buffer page, Buffer output, int plain) {
        return codec == CompressionCodec.SNAPPY
                && SnappyWords.decompress(
                        page.slice(plain, page.size() - plain), output.slice(plain, output.size() - plain));
    }

    private static long block(CompressionCodec codec, MemorySegment input, MemorySegment output) {
        return switch (codec) {
            case SNAPPY -> SnappyDecompressor.create().decompress(input, output);
            case ZSTD -> ZstdDecompressor.create().decompress(input, output);
            case LZ4 -> isHadoopFramed(input, output.byteSize()) ? hadoopLz4(input, output) : lz4(input, output);
            default -> lz4(input, output);
        };
    }

    private static long lz4(MemorySegment input, MemorySegment output) {
        return Lz4Decompressor.create().decompress(input, output);
    }

    /** Under the name LZ4, Hadoop wrote blocks that start with both their sizes, and others one bare block. */
    private static boolean isHadoopFramed(MemorySegment input, long size) {
        long at = 0;
        long claimed = 0;
        while (at + 8 <= input.byteSize() && claimed < size) {
            long block = Integer.toUnsignedLong(input.get(BIG_ENDIAN_INT, at));
            claimed += block;
            at += 8 + Integer.toUnsignedLong(input.get(BIG_ENDIAN_INT, at + 4));
        }
        return at == input.byteSize() && claimed == size;
    }

    private static long hadoopLz4(MemorySegment input, MemorySegment output) {
        long written = 0;
        for (long at = 0; at < input.byteSize(); ) {
            MemorySegment target = output.asSlice(written, input.get(BIG_ENDIAN_INT, at));
            MemorySegment block = input.asSlice(at + 8, input.get(BIG_ENDIAN_INT, at + 4));
            written += lz4(block, target);
            at += 8 + block.byteSize();
        }
        return written;
    }

    private static InputStream open(CompressionCodec codec, MemorySegment input) throws IOException {
        InputStream bytes = new ByteArrayInputStream(input.toArray(ValueLayout.JAVA_BYTE));
        return codec == CompressionCodec.GZIP ? new GZIPInputStream(bytes, 8 << 10) : new BrotliInputStream(bytes);
    }

    private static Buffer drain(InputStream stream, Buffer first, int plain, int size, Scratch scratch)
            throws IOException {
        try (stream) {
            byte[] step = new byte[Math.clamp(size, 1, STREAM_STEP)];
            Buffer output = first;
            long written = plain;
            for (int count = stream.read(step); count > 0; count = stream.read(step)) {
                if (written + count > size) {
                    throw Corrupt.data("a page holds more than the " + size + " bytes that it claims");
                }
                if (written + count > output.size()) {
                    Buffer larger = scratch.allocate(Math.min(size, 16 * (written + count)));
                    Raw.copy(output.address(), larger.address(), written);
                    output = larger;
                }
                MemorySegment.copy(step, 0, output.segment(), ValueLayout.JAVA_BYTE, written, count);
                written += count;
            }
            checkSize(written, size);
            return output;
        }
    }

    private static void checkSize(long actual, int claimed) {
        if (actual != claimed) {
            throw Corrupt.data("a page holds " + actual + " bytes, but claims " + claimed);
        }
    }
}
