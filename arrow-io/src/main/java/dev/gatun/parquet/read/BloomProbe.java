package dev.gatun.parquet.read;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.file.RangeReader;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.parquet.LeafType;
import dev.gatun.parquet.SplitBlockBloom;
import dev.gatun.parquet.Thrift;
import dev.gatun.scan.ValueRange;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/** Asks a column chunk's Bloom filter for a few values, reading only the blocks that they fall in. */
final class BloomProbe {
    private BloomProbe() {}

    /** Whether the chunk is known to hold no value of {@code range}. Nulls are not considered. */
    static boolean rulesOut(Chunk chunk, ValueRange range) throws IOException {
        ColumnMetaData metadata = chunk.metadata();
        List<Value> values = points(range);
        if (!metadata.isSetBloom_filter_offset() || values.isEmpty()) {
            return false;
        }
        long[] hashes = new long[values.size()];
        for (int index = 0; index < hashes.length; index++) {
            byte[] plain = plain(chunk.leaf().values(), values.get(index));
            if (plain == null) {
                return false;
            }
            hashes[index] = SplitBlockBloom.hash(plain);
        }
        return lacksAll(chunk.file(), metadata.bloom_filter_offset, hashes, chunk.pool());
    }

    private static List<Value> points(ValueRange range) {
        List<Value> only = range.only();
        Value low = range.low();
        return only != null ? only : low != null && low.equals(range.high()) ? List.of(low) : List.of();
    }

    private static boolean lacksAll(RangeReader file, long offset, long[] hashes, MemoryPool pool) throws IOException {
        BloomFilterHeader header = new BloomFilterHeader();
        long available = Math.max(0, file.size() - offset);
        long start = offset
                + Thrift.readHeader(header, length -> file.readBytes(offset, length), available, "a Bloom filter");
        if (!header.algorithm.isSetBLOCK() || !header.hash.isSetXXHASH() || !header.compression.isSetUNCOMPRESSED()) {
            return false;
        }
        int bytes = header.numBytes;
        if (bytes <= 0 || bytes % SplitBlockBloom.BLOCK_BYTES != 0 || bytes > file.size() - start) {
            throw Corrupt.data("a Bloom filter is corrupt: it claims " + bytes + " bytes");
        }
        List<Buffer> blocks = file.read(
                Arrays.stream(hashes)
                        .mapToObj(hash -> new RangeReader.Range(
                                start + SplitBlockBloom.blockOffset(hash, bytes), SplitBlockBloom.BLOCK_BYTES))
                        .toList(),
                pool);
        try {
            return IntStream.range(0, hashes.length)
                    .noneMatch(index ->
                            SplitBlockBloom.mayContain(blocks.get(index).segment(), hashes[index]));
        } finally {
            blocks.forEach(Buffer::release);
        }
    }

    /** The bytes that a writer hashes for {@code value}; null if equal values may have different bytes. */
    private static byte @Nullable [] plain(LeafType type, Value value) {
        LeafType.Form form = type.form();
        return switch (value) {
            case Value.Bytes(Type _, byte[] bytes) when form == LeafType.Form.BYTES -> bytes;
            case Value.Integral(Type _, BigInteger bits)
            when form == LeafType.Form.SIGNED || form == LeafType.Form.UNSIGNED ->
                little(bits.longValue(), type.width());
            case Value.Integral(Type _, BigInteger bits)
            when form == LeafType.Form.DECIMAL_BYTES && type.width() > 0 -> {
                byte[] bytes = new byte[Math.min(type.width(), 32)];
                for (int index = 0; index < bytes.length; index++) {
                    bytes[bytes.length - 1 - index] = bits.shiftRight(8 * index).byteValue();
                }
                yield bytes.length == type.width() ? bytes : null;
            }
            case Value.Floating(Type _, double number)
            when form == LeafType.Form.FLOATING && Math.abs(number) > 0 ->
                little(
                        type.width() == 4
                                ? Float.floatToRawIntBits((float) number)
                                : Double.doubleToRawLongBits(number),
                        type.width());
            default -> null;
        };
    }

    private static byte[] little(long bits, int width) {
        return Arrays.copyOf(
                ByteBuffer.allocate(8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(bits)
                        .array(),
                width);
    }
}
