package dev.gatun.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Bits;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("species")
class MembershipTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "5, 100", "-300, 9000", "2147483000, 647", "-2147483648, 70000"})
    void bothFormsFindExactlyTheMembers(int least, int last) {
        SplittableRandom random = new SplittableRandom(last);
        try (MemoryPool pool = new MemoryPool(1 << 24);
                Scratch scratch = new Scratch(pool)) {
            long set = Bits.filled(last + Membership.CLEAR_TAIL_BITS, false, scratch)
                    .address();
            IntStream.rangeClosed(0, last).forEach(bit -> Bits.set(set, bit, bit == last || random.nextBoolean()));
            for (int count : IntStream.concat(IntStream.range(0, 140), IntStream.of(2500, 2501, 2502))
                    .toArray()) {
                int[] keys = keys(random, count, least, last);
                long stored = scratch.allocate(4L * count).address();
                IntStream.range(0, count).forEach(row -> Raw.putInt(stored + 4L * row, keys[row]));
                for (MemberScalar kernel : List.of(new MemberScalar(), new MemberSimd())) {
                    long found = scratch.allocate(Bits.bytes(count)).address();
                    long work = scratch.allocate(8 * Membership.STRETCH).address();
                    kernel.test(stored, count, least, last, set, work, found);
                    assertThat(IntStream.range(0, count)
                                    .filter(row -> Bits.get(found, row))
                                    .toArray())
                            .isEqualTo(IntStream.range(0, count)
                                    .filter(row -> keys[row] >= least && keys[row] <= least + last)
                                    .filter(row -> Bits.get(set, keys[row] - least))
                                    .toArray());
                }
            }
        }
    }

    /** By turns ascending with gaps, scattered around the set, and any ints. They may wrap around. */
    private static int[] keys(SplittableRandom random, int count, int least, int last) {
        int[] keys = new int[count];
        int next = least - 20 + random.nextInt(last + 1);
        for (int row = 0; row < count; row++) {
            next += random.nextInt(200) == 0 ? 700 : random.nextInt(3);
            keys[row] = switch (count % 3) {
                case 0 -> next;
                case 1 -> least - 50 + random.nextInt(last + 100);
                default -> random.nextInt();
            };
        }
        return keys;
    }
}
