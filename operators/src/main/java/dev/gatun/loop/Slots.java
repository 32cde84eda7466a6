package dev.gatun.loop;

import dev.gatun.column.Bits;
import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/** The loads and stores of generated loops, which call these by name. Written in Java to keep the generator small. */
public final class Slots {
    private Slots() {}

    public static boolean getBit(long values, int row) {
        return Bits.get(values, row);
    }

    public static int getInt(long values, int row) {
        return Raw.getInt(values + 4L * row);
    }

    public static long getLong(long values, int row) {
        return Raw.getLong(values + 8L * row);
    }

    public static float getFloat(long values, int row) {
        return Raw.getFloat(values + 4L * row);
    }

    public static double getDouble(long values, int row) {
        return Raw.getDouble(values + 8L * row);
    }

    public static long getHigh(long values, int row) {
        return Raw.getLong(values + 16L * row + 8);
    }

    public static long getLow(long values, int row) {
        return Raw.getLong(values + 16L * row);
    }

    public static long getBytes(long views, int row) {
        return Views.bytes(views + 16L * row);
    }

    public static int getLength(long views, int row) {
        return Views.length(views + 16L * row);
    }

    public static void putBit(long values, int row, boolean value) {
        long word = values + 8L * (row >>> 6);
        Raw.putLong(word, Raw.getLong(word) | (value ? 1L : 0L) << row);
    }

    public static void putInt(long values, int row, int value) {
        Raw.putInt(values + 4L * row, value);
    }

    public static void putLong(long values, int row, long value) {
        Raw.putLong(values + 8L * row, value);
    }

    public static void putFloat(long values, int row, float value) {
        Raw.putFloat(values + 4L * row, value);
    }

    public static void putDouble(long values, int row, double value) {
        Raw.putDouble(values + 8L * row, value);
    }
}
