package dev.gatun.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.key.Hashing;
import dev.gatun.key.SortKey;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ViewsTest {
    @Test
    void viewsAndSortKeysOrderAsBytesDo() {
        SplittableRandom random = new SplittableRandom(5);
        List<byte[]> strings = new ArrayList<>();
        for (int index = 0; index < 200; index++) {
            byte[] bytes = new byte[random.nextInt(26)];
            if (bytes.length > 0 && random.nextInt(4) > 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(-1, 3);
            }
            strings.add(bytes);
        }
        try (MemoryPool pool = new MemoryPool(1 << 20);
                Scratch scratch = new Scratch(pool)) {
            FlatColumn column = Values.toColumn(
                    PrimitiveType.BLOB,
                    strings.stream()
                            .<Value>map(bytes -> new Value.Bytes(PrimitiveType.BLOB, bytes))
                            .toList(),
                    scratch);
            Batch batch = Batch.of(List.of(column), Selection.all(column.size(), scratch), scratch);
            FlatColumn descending = new SortKeyEncoder(List.of(new SortKey(0, true, false))).encode(batch, scratch);
            long padded = scratch.allocate(Views.BYTES).address();
            for (int left = 0; left < strings.size(); left++) {
                assertThat(Views.toArray(column.address(left))).isEqualTo(strings.get(left));
                long noisy = scratch.allocate(32).fill(0x77).address();
                Raw.putBytes(noisy, strings.get(left));
                Views.writePadded(padded, noisy, strings.get(left).length);
                for (int right = 0; right < strings.size(); right++) {
                    int expected = Integer.signum(Arrays.compareUnsigned(strings.get(left), strings.get(right)));
                    assertThat(Integer.signum(Views.compare(padded, column.address(right))))
                            .isEqualTo(expected);
                    assertThat(Views.equal(padded, column.address(right))).isEqualTo(expected == 0);
                    assertThat(Hashing.mixView(1, padded) == Hashing.mixView(1, column.address(right)))
                            .isEqualTo(expected == 0);
                    assertThat(Integer.signum(Views.compare(descending.address(left), descending.address(right))))
                            .isEqualTo(-expected);
                }
            }
        }
    }
}
