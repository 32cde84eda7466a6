package dev.gatun.kernel;

/** Finds four kinds of byte in text, as bitmaps: the first stage of Langdale and Lemire's simdjson (2019). */
public final class ByteClasses {
    /** What {@link #find} writes for each 64 bytes of text: a word for each kind. */
    public static final int GROUP_BYTES = 4 * Long.BYTES;

    private static final Tiered<ClassesScalar> KERNEL = new Tiered<>(
            new ClassesScalar(),
            () -> ClassesScalar.class.cast(new ClassesSimd()),
            (kernel, sample, count, room) -> kernel.find(sample, count / 4, 0x0A0D_222C, room));

    private ByteClasses() {}

    /** Reads {@code groups} times 64 bytes. The bytes to find are those of {@code kinds}, from its lowest. */
    public static void find(long text, int groups, int kinds, long bitmaps) {
        KERNEL.run(16L * groups, kernel -> kernel.find(text, groups, kinds, bitmaps));
    }
}
