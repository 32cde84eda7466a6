package dev.gatun.kernel;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Looks a column of ints up in a set that is a bitmap. */
public final class Membership {
    /** The most that a set's last bit may be. */
    public static final int LAST_BIT = 1 << 30;

    /** If this many bits after a set's last are not clear, a key outside the set may be found. They must be readable. */
    public static final int CLEAR_TAIL_BITS = 512;

    static final int STRETCH = 1024;

    private static final Tiered<MemberScalar> KERNEL =
            new Tiered<>(new MemberScalar(), () -> MemberScalar.class.cast(new MemberSimd()), Membership::exercise);

    private Membership() {}

    /**
     * The rows whose key is in the set, whose first bit stands for {@code least}. Any int is safe, in any row.
     *
     * @param last the set's last bit: {@code least + last} must be an int
     */
    public static Buffer test(long keys, int count, int least, int last, long set, Scratch scratch) {
        Buffer bitmap = scratch.allocate(8L * Math.ceilDiv(count, 64));
        long work = scratch.allocate(8 * STRETCH).address();
        KERNEL.run(count, kernel -> kernel.test(keys, count, least, last, set, work, bitmap.address()));
        return bitmap;
    }

    /** The sample's keys are scattered; zeros are close. */
    private static void exercise(MemberScalar kernel, long sample, int count, long room) {
        long zeros = room + 12 * STRETCH;
        Raw.fill(zeros, 4L * count, (byte) 0);
        kernel.test(count % 3 == 0 ? zeros : sample, count, 0, count % 2 * 999, sample, room, room + 8 * STRETCH);
    }
}
