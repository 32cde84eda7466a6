package dev.gatun.column;

import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;

/**
 * Numbers and strings as bytes that order as they do. A number is big-endian with its sign flipped. A string ends in
 * a zero byte, which its content is shifted or escaped to avoid. Nothing is touched beyond a value's own bytes.
 */
final class PackedLeaves {
    private static final long ONE_PER_BYTE = 0x0101_0101_0101_0101L;
    private static final long NANOS_PER_DAY = 86_400_000_000_000L;
    private static final int DAYS_PER_MONTH = 30;

    /** Months take a long, since those of the shared form may not fit an int. */
    private static final int INTERVAL_BYTES = 20;

    private PackedLeaves() {}

    /** The bytes of a number, or 0 for a string. */
    static int width(Type type) {
        return switch (type.lane()) {
            case BIT -> 1;
            case VIEW -> 0;
            default ->
                type == PrimitiveType.INTERVAL
                        ? INTERVAL_BYTES
                        : Layout.of(type).width();
        };
    }

    /**
     * Writes the numbers from row {@code start} up to {@code end}, each with its mark, end to end.
     *
     * @param normal whether to write the form that equal values share
     * @return whether that form lost anything
     */
    static boolean writeNumbers(FlatColumn column, int width, int start, int end, boolean normal, long to) {
        long from = column.address(start);
        int count = end - start;
        boolean lost = false;
        switch (column.layout()) {
            case I32 -> {
                for (long i = 0; i < count; i++) {
                    Raw.putByte(to + 5 * i, PackedForm.VALUE);
                    putInt(to + 5 * i + 1, Raw.getInt(from + 4 * i));
                }
            }
            case I64 -> {
                for (long i = 0; i < count; i++) {
                    Raw.putByte(to + 9 * i, PackedForm.VALUE);
                    putLong(to + 9 * i + 1, Raw.getLong(from + 8 * i));
                }
            }
            case F32 -> lost = writeFloats(from, count, normal, to);
            case F64 -> lost = writeDoubles(from, count, normal, to);
            default -> {
                for (int i = 0; i < count; i++) {
                    long mark = to + (width + 1L) * i;
                    Raw.putByte(mark, PackedForm.VALUE);
                    lost |= writeRare(column, start + i, normal, mark + 1);
                }
            }
        }
        if (column.validity() != null) {
            for (int row = start; row < end; row++) {
                if (column.isNull(row)) {
                    long mark = to + (width + 1L) * (row - start);
                    Raw.putByte(mark, PackedForm.NULL);
                    Raw.fill(mark + 1, width, (byte) 0);
                }
            }
        }
        return lost;
    }

    /** Reads what {@link #writeNumbers} wrote, and clears the rows of nulls in {@code validity}. */
    static void readNumbers(long from, int width, int start, int end, FlatColumn column, long validity) {
        int count = end - start;
        int marks = switch (column.layout()) {
            case I32 -> readInts(from, count, 0, column.address(start));
            case F32 -> readInts(from, count, Integer.MAX_VALUE, column.address(start));
            case I64 -> readLongs(from, count, 0, column.address(start));
            case F64 -> readLongs(from, count, Long.MAX_VALUE, column.address(start));
            default -> {
                for (int i = 0; i < count; i++) {
                    readRare(from + (width + 1L) * i + 1, column, start + i);
                }
                yield PackedForm.NULL;
            }
        };
        for (int i = 0; (marks & PackedForm.NULL) != 0 && i < count; i++) {
            if (Raw.getByte(from + (width + 1L) * i) == PackedForm.NULL) {
                Bits.put(validity, start + i, 0);
            }
        }
    }

    /** Gives the bits of all the marks. {@code negated} is what a negative float had flipped. */
    private static int readInts(long from, int count, int negated, long to) {
        int marks = 0;
        for (long at = from, next = to, end = to + 4L * count; next != end; at += 5, next += 4) {
            long mark = Raw.near(at);
            int bits = getInt(mark + 1);
            marks |= Raw.getByte(mark);
            Raw.putInt(Raw.near(next), bits ^ (bits >> 31 & negated));
        }
        return marks;
    }

    private static int readLongs(long from, int count, long negated, long to) {
        int marks = 0;
        for (long at = from, next = to, end = to + 8L * count; next != end; at += 9, next += 8) {
            long mark = Raw.near(at);
            long bits = getLong(mark + 1);
            marks |= Raw.getByte(mark);
            Raw.putLong(Raw.near(next), bits ^ (bits >> 63 & negated));
        }
        return marks;
    }

    /** The bytes that {@link #writeString} writes. */
    static long stringSize(long view, boolean text) {
        long size = Views.length(view) + 1L;
        if (!text) {
            long bytes = Views.bytes(view);
            for (int i = Views.length(view) - 1; i >= 0; i--) {
                size += (Raw.getByte(bytes + i) & 0xFE) == 0 ? 1 : 0;
            }
        }
        return size;
    }

    /**
     * UTF-8 has no byte above 0xF4, so text adds one to each. In a BLOB, 0 and 1 become 1 1 and 1 2.
     *
     * @return where the string ends
     */
    static long writeString(long view, boolean text, long to) {
        long from = Views.bytes(view);
        int length = Views.length(view);
        long at = to;
        if (text) {
            shift(from, length, 1, to);
            at += length;
        } else {
            for (int i = 0; i < length; i++) {
                int value = Byte.toUnsignedInt(Raw.getByte(from + i));
                if (value <= 1) {
                    Raw.putByte(at++, (byte) 1);
                    value++;
                }
                Raw.putByte(at++, (byte) value);
            }
        }
        Raw.putByte(at, PackedForm.END);
        return at + 1;
    }

    /** Restores the string whose {@code packed} bytes come before its zero, and returns its length. */
    static int readString(long from, int packed, boolean text, long to) {
        if (text) {
            shift(from, packed, -1, to);
            return packed;
        }
        int length = 0;
        long at = from;
        while (at < from + packed) {
            byte value = Raw.getByte(at++);
            Raw.putByte(to + length++, value == 1 ? (byte) (Raw.getByte(at++) - 1) : value);
        }
        return length;
    }

    /** Where the zero of the string at {@code from} is. */
    static long endOfString(long from) {
        long at = from;
        while (Raw.getByte(Raw.near(at)) != PackedForm.END) {
            at++;
        }
        return at;
    }

    private static void shift(long from, int length, int by, long to) {
        int at = 0;
        for (int whole = length & -8; at != whole; at += 8) {
            Raw.putLong(to + at, Raw.getLong(from + at) + by * ONE_PER_BYTE);
        }
        for (; at != length; at++) {
            Raw.putByte(to + at, (byte) (Raw.getByte(from + at) + by));
        }
    }

    private static boolean writeFloats(long from, int count, boolean normal, long to) {
        // Adding zero takes the sign from a zero, and adding minus zero changes nothing.
        float zero = normal ? 0f : -0f;
        boolean lost = false;
        for (long i = 0; i < count; i++) {
            int bits = Float.floatToIntBits(Raw.getFloat(from + 4 * i) + zero);
            lost |= Raw.getInt(from + 4 * i) == Integer.MIN_VALUE;
            Raw.putByte(to + 5 * i, PackedForm.VALUE);
            putInt(to + 5 * i + 1, bits ^ (bits >> 31 >>> 1));
        }
        return lost;
    }

    private static boolean writeDoubles(long from, int count, boolean normal, long to) {
        double zero = normal ? 0.0 : -0.0;
        boolean lost = false;
        for (long i = 0; i < count; i++) {
            long bits = Double.doubleToLongBits(Raw.getDouble(from + 8 * i) + zero);
            lost |= Raw.getLong(from + 8 * i) == Long.MIN_VALUE;
            Raw.putByte(to + 9 * i, PackedForm.VALUE);
            putLong(to + 9 * i + 1, bits ^ (bits >> 63 >>> 1));
        }
        return lost;
    }

    private static boolean writeRare(FlatColumn column, int row, boolean normal, long to) {
        long from = column.address(row);
        if (column.layout() == Layout.BIT) {
            Raw.putByte(to, (byte) Bits.bit(column.address(), row));
            return false;
        }
        if (column.type() != PrimitiveType.INTERVAL) {
            putLong(to, Raw.getLong(from + 8));
            Raw.putLong(to + 8, Long.reverseBytes(Raw.getLong(from)));
            return false;
        }
        long nanos = Raw.getLong(from + 8);
        long wholeDays = normal ? Math.floorDiv(nanos, NANOS_PER_DAY) : 0;
        long days = Raw.getInt(from + 4) + wholeDays;
        long wholeMonths = normal ? Math.floorDiv(days, DAYS_PER_MONTH) : 0;
        putLong(to, Raw.getInt(from) + wholeMonths);
        putInt(to + 8, (int) (days - wholeMonths * DAYS_PER_MONTH));
        putLong(to + 12, nanos - wholeDays * NANOS_PER_DAY);
        return wholeDays != 0 || wholeMonths != 0;
    }

    private static void readRare(long from, FlatColumn column, int row) {
        long to = column.address(row);
        if (column.layout() == Layout.BIT) {
            Bits.put(column.address(), row, Raw.getByte(from));
        } else if (column.type() == PrimitiveType.INTERVAL) {
            Raw.putInt(to, (int) getLong(from));
            Raw.putInt(to + 4, getInt(from + 8));
            Raw.putLong(to + 8, getLong(from + 12));
        } else {
            Raw.putLong(to + 8, getLong(from));
            Raw.putLong(to, Long.reverseBytes(Raw.getLong(from + 8)));
        }
    }

    private static void putInt(long at, int value) {
        Raw.putInt(at, Integer.reverseBytes(value ^ Integer.MIN_VALUE));
    }

    private static void putLong(long at, long value) {
        Raw.putLong(at, Long.reverseBytes(value ^ Long.MIN_VALUE));
    }

    private static int getInt(long at) {
        return Integer.reverseBytes(Raw.getInt(at)) ^ Integer.MIN_VALUE;
    }

    private static long getLong(long at) {
        return Long.reverseBytes(Raw.getLong(at)) ^ Long.MIN_VALUE;
    }
}
