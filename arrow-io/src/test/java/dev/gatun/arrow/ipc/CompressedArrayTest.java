package dev.gatun.arrow.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.arrow.array.ArrowArray;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.column.Layout;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.type.PrimitiveType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.junit.jupiter.api.Test;

final class CompressedArrayTest {
    /** Decoders judge a whole array by one buffer, so none of an unpacked array may stay in the mapping. */
    @Test
    void aBufferStoredUncompressedIsCopiedOutOfTheMapping() {
        Buffer file = Buffer.permanent(MemorySegment.ofArray(new long[] {Framing.NOT_COMPRESSED, 42}));
        Buffer mapped = Buffer.wrap(file.address(), file.size(), Buffer.Origin.MAPPED, () -> {});
        Encoding longs = new Encoding.Plain(PrimitiveType.BIGINT, Layout.I64);
        try (MemoryPool pool = new MemoryPool(1 << 20)) {
            CompressedArray array = new CompressedArray(
                    Compression.LZ4,
                    List.of(mapped.slice(0, 0), mapped),
                    List.of(),
                    Retained.NOTHING,
                    buffers -> ArrowArray.of(longs, 1, false, buffers, null, List.of()),
                    pool);
            Buffer values = array.array().values();
            assertThat(values.origin()).isEqualTo(Buffer.Origin.POOLED);
            assertThat(values.segment().get(ValueLayout.JAVA_LONG, 0)).isEqualTo(42);
            array.release();
            assertThat(pool.usedBytes()).isZero();
        }
    }
}
