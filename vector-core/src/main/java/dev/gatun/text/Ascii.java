package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Int128;
import dev.gatun.type.DecimalType;

/** Writes pieces of text to native memory. Each method takes where to write, and gives the address after it. */
public final class Ascii {
    /** Room for the text of any value that is not a string. */
    public static final int LONGEST_VALUE = 96;

    private Ascii() {}

    public static long put(long at, char character) {
        Raw.putByte(at, (byte) character);
        return at + 1;
    }

    public static long put(long at, String text) {
        for (int index = 0; index < text.length(); index++) {
            Raw.putByte(at + index, (byte) text.charAt(index));
        }
        return at + text.length();
    }

    /** The digits of a value's magnitude, with zeros in front up to {@code width}. */
    public static long digits(long at, long value, int width) {
        int count = Math.max(width, 1);
        // Negative, because that side has room for the least long.
        long rest = value > 0 ? -value : value;
        while (count <= DecimalType.MAX_LONG_PRECISION && rest <= -Int128.powerOfTen(count)) {
            count++;
        }
        for (int index = count - 1; index >= 0; index--) {
            Raw.putByte(at + index, (byte) ('0' - rest % 10));
            rest /= 10;
        }
        return at + count;
    }

    public static long signed(long at, long value) {
        return digits(value < 0 ? put(at, '-') : at, value, 1);
    }

    public static void commit(long start, long end, Output out) {
        out.commit((int) (end - start));
    }
}
