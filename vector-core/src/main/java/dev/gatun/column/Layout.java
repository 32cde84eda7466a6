package dev.gatun.column;

import dev.gatun.type.Type;

/** How a flat column stores each value. Any integer layout may store any integer lane, if the values fit both. */
public enum Layout {
    BIT(0),
    I8(1),
    U8(1),
    I16(2),
    U16(2),
    I32(4),
    U32(4),
    I64(8),
    U64(8),
    /** Low word first. */
    I128(16),
    F32(4),
    F64(8),
    /** See {@link Views}. */
    VIEW(16);

    private final int width;

    Layout(int width) {
        this.width = width;
    }

    /** The layout in which loops read and write {@code type}. */
    public static Layout of(Type type) {
        return switch (type.lane()) {
            case BIT -> BIT;
            case INT -> I32;
            case LONG -> I64;
            case INT128 -> I128;
            case FLOAT -> F32;
            case DOUBLE -> F64;
            case VIEW -> VIEW;
        };
    }

    /** Bytes per value; 0 for bits. */
    public int width() {
        return width;
    }

    /** The size of a buffer for {@code count} values. */
    public long bytes(long count) {
        return this == BIT ? Bits.bytes(count) : count * width;
    }

    /** Whether this is an integer layout whose every value fits a signed long. */
    public boolean fitsLong() {
        return compareTo(I8) >= 0 && compareTo(I64) <= 0;
    }

    /** The least value of a layout that {@linkplain #fitsLong fits a long}. */
    public long min() {
        return isUnsigned() ? 0 : -1L << (Byte.SIZE * width - 1);
    }

    /** The greatest value of a layout that {@linkplain #fitsLong fits a long}. */
    public long max() {
        return isUnsigned() ? -1L >>> -(Byte.SIZE * width) : ~min();
    }

    boolean isUnsigned() {
        return this == U8 || this == U16 || this == U32 || this == U64;
    }
}
