package dev.gatun.parquet.write;

import dev.gatun.column.Views;
import dev.gatun.memory.Raw;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import java.util.Arrays;
import java.util.Comparator;

/** How the format orders a leaf's values, each given in its plain encoding without a length. */
enum Order implements Comparator<byte[]> {
    SIGNED,
    UNSIGNED,
    FLOATING,
    BYTES,
    /** Two's complement of one length, the highest byte first. */
    SIGNED_BYTES,
    NONE;

    static Order of(Leaf leaf) {
        return switch (StoredValues.layout(leaf)) {
            case U32, U64 -> UNSIGNED;
            case F32, F64 -> FLOATING;
            case VIEW ->
                leaf.type() == PrimitiveType.INTERVAL
                        ? NONE
                        : leaf.type() instanceof DecimalType ? SIGNED_BYTES : BYTES;
            default -> SIGNED;
        };
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        return switch (this) {
            case SIGNED -> Long.compare(highBits(left), highBits(right));
            case UNSIGNED -> Long.compareUnsigned(highBits(left), highBits(right));
            case FLOATING -> Long.compare(signedMagnitude(highBits(left)), signedMagnitude(highBits(right)));
            case SIGNED_BYTES ->
                left[0] != right[0] ? Byte.compare(left[0], right[0]) : Arrays.compareUnsigned(left, right);
            case BYTES, NONE -> Arrays.compareUnsigned(left, right);
        };
    }

    /** As {@link #compare}, for the views of byte arrays. */
    int compareViews(long left, long right) {
        boolean signsDiffer = this == SIGNED_BYTES && (Raw.getByte(left + 4) ^ Raw.getByte(right + 4)) < 0;
        return signsDiffer ? Views.compare(right, left) : Views.compare(left, right);
    }

    /** A little-endian number of any width, moved to the top of a long. */
    private static long highBits(byte[] number) {
        long bits = 0;
        for (byte next : number) {
            bits = bits >>> Byte.SIZE | (long) next << (Long.SIZE - Byte.SIZE);
        }
        return bits;
    }

    private static long signedMagnitude(long bits) {
        return bits < 0 ? -(bits & Long.MAX_VALUE) : bits;
    }
}
