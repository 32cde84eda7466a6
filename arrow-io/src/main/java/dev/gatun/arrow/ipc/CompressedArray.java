package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.ArrayHandle;
import dev.gatun.arrow.array.ArrowArray;
import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An array of a compressed body, unpacked by the first thread that needs it. */
final class CompressedArray extends RefCounted implements ArrayHandle {
    /** The most that a byte can stand for: LZ4 adds 255 to a length, and a ZSTD block of 4 bytes makes 128 KB. */
    private static final long LZ4_RATIO = 255;

    private static final long ZSTD_RATIO = 32 << 10;

    /** Only to size chunks of work. */
    private static final long USUAL_RATIO = 4;

    private final Compression compression;
    private final List<Buffer> packed;
    private final List<ArrayHandle> children;
    private final Retained sources;
    private final Function<List<Buffer>, ArrowArray> assemble;
    private final MemoryPool pool;
    private @Nullable ArrowArray unpacked;

    /** @param sources what {@code packed} and {@code assemble} need, which this retains */
    CompressedArray(
            Compression compression,
            List<Buffer> packed,
            List<ArrayHandle> children,
            Retained sources,
            Function<List<Buffer>, ArrowArray> assemble,
            MemoryPool pool) {
        this.compression = compression;
        this.packed = packed;
        this.children = children;
        this.sources = Retained.all(List.of(sources, Retained.all(children)));
        this.assemble = assemble;
        this.pool = pool;
        this.sources.retain();
    }

    @Override
    public synchronized ArrowArray array() {
        if (unpacked == null) {
            try (Scratch scratch = new Scratch(pool)) {
                ArrowArray array = assemble.apply(
                        packed.stream().map(buffer -> unpack(buffer, scratch)).toList());
                array.retain();
                unpacked = array;
            }
        }
        return unpacked;
    }

    @Override
    public long bytes() {
        return USUAL_RATIO * packed.stream().mapToLong(Buffer::size).sum()
                + children.stream().mapToLong(ArrayHandle::bytes).sum();
    }

    @Override
    protected synchronized void free() {
        if (unpacked != null) {
            unpacked.release();
        }
        sources.release();
    }

    private Buffer unpack(Buffer stored, Scratch scratch) {
        // A mapped file may only be copied from, and the codecs trust their input to be padded and to stay as it is.
        try (Scratch passing = new Scratch(pool)) {
            Buffer plain = unpackCopy(ArrowArray.copy(stored, passing), passing);
            plain.retain();
            return scratch.hold(plain);
        }
    }

    private Buffer unpackCopy(Buffer buffer, Scratch scratch) {
        if (buffer.size() == 0) {
            return buffer;
        }
        if (buffer.size() < Long.BYTES) {
            throw Corrupt.data("a compressed buffer is too short to hold its size");
        }
        long claimed = Raw.getLong(buffer.address());
        Buffer content = buffer.slice(Long.BYTES, buffer.size() - Long.BYTES);
        if (claimed == Framing.NOT_COMPRESSED) {
            return content;
        }
        if (claimed < 0 || claimed / (compression == Compression.LZ4 ? LZ4_RATIO : ZSTD_RATIO) > content.size()) {
            throw Corrupt.data("a compressed buffer of " + content.size() + " bytes claims to hold " + claimed);
        }
        if (compression == Compression.ZSTD && claimed > Integer.MAX_VALUE) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a ZSTD buffer holds 2 GB or more");
        }
        Buffer output = scratch.allocate(claimed);
        if (claimed > 0 && decompress(content, output) != claimed) {
            throw Corrupt.data("a compressed buffer holds fewer than the " + claimed + " bytes that it claims");
        }
        return output;
    }

    private long decompress(Buffer content, Buffer output) {
        return compression == Compression.LZ4 ? Lz4Frame.decompress(content, output) : zstd(content, output);
    }

    private static long zstd(Buffer input, Buffer output) {
        try {
            return new ZstdJavaDecompressor().decompress(input.segment(), output.segment());
        } catch (RuntimeException failure) {
            throw new GatunException(ErrorCode.INVALID_DATA, "a ZSTD buffer is corrupt", failure);
        }
    }
}
