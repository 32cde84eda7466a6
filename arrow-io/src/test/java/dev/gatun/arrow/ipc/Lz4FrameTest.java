package dev.gatun.arrow.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class Lz4FrameTest {
    private final MemoryPool pool = new MemoryPool(16 << 20);

    @AfterEach
    void closePool() {
        pool.close();
    }

    @Test
    void aBlockMayReferToTheOneBefore() {
        // "abc" stored; then a match of 7 at distance 3, and the literal "!".
        byte[] frame = HexFormat.of().parseHex("04224d184040c0" + "03000080616263" + "050000000303001021" + "00000000");
        assertThat(decompress(frame, 11)).asString(StandardCharsets.UTF_8).isEqualTo("abcabcabca!");
        assertThatThrownBy(() -> decompress(frame, 10)).hasMessageContaining("corrupt");
    }

    @Test
    void patternsOfEveryShortPeriodSurviveAndChecksumsAreChecked() throws IOException {
        Random random = new Random(6);
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (int period = 1; period < 20; period++) {
            for (int length : new int[] {5, 9, 19, 20, 300}) {
                byte[] pattern = new byte[period];
                random.nextBytes(pattern);
                IntStream.range(0, period + length).forEach(at -> plain.write(pattern[at % pattern.length]));
            }
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out =
                new FramedLZ4CompressorOutputStream(packed, new Parameters(BlockSize.K64, true, true, true))) {
            plain.writeTo(out);
        }
        byte[] frame = packed.toByteArray();
        assertThat(decompress(frame, plain.size())).isEqualTo(plain.toByteArray());
        frame[frame.length - 1] ^= 1;
        assertThatThrownBy(() -> decompress(frame, plain.size())).hasMessageContaining("checksum");
    }

    private byte[] decompress(byte[] frame, int size) {
        try (Scratch scratch = new Scratch(pool)) {
            Buffer input = scratch.allocate(frame.length);
            Buffer output = scratch.allocate(size);
            Raw.putBytes(input.address(), frame);
            return Raw.getBytes(output.address(), (int) Lz4Frame.decompress(input, output));
        }
    }
}
