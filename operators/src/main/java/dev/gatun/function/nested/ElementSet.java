package dev.gatun.function.nested;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.Hashing;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * The distinct values of one list after another, as their rows in a column of keys. A slot says which list it is of,
 * so the table is never cleared, and a short list uses only its start.
 */
public final class ElementSet {
    public static final int ABSENT = -1;
    /** Sparse enough that a probe seldom meets another value, which costs a mispredicted branch. */
    private static final int FEWEST_SLOTS = 256;

    private static final int MOST_VALUES = 1 << 29;

    private final FlatColumn keys;
    private final Scratch scratch;
    private long slots;
    private int capacity;
    private int mask;
    private int generation;
    private int filledStart = -1;
    private int filledLength;

    /** @param keys in lane form, as {@link Normal#ofWide} gives them */
    public ElementSet(FlatColumn keys, Scratch scratch) {
        this.keys = keys;
        this.scratch = scratch;
    }

    /** Whether two rows that are not null, of columns like the keys, have the same value. */
    public static boolean equal(FlatColumn left, int leftRow, FlatColumn right, int rightRow) {
        Layout layout = left.layout();
        if (layout == Layout.VIEW) {
            return Views.equal(left.address(leftRow), right.address(rightRow));
        }
        return layout == Layout.I128
                ? Normal.compareInt128(left.address(leftRow), right.address(rightRow)) == 0
                : Normal.read(layout, left.address(), leftRow) == Normal.read(layout, right.address(), rightRow);
    }

    /** Empties it, for at most {@code count} values. */
    public void clear(int count) {
        if (count > MOST_VALUES) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a list of over " + MOST_VALUES + " elements cannot be taken as a set");
        }
        int wanted = Math.max(FEWEST_SLOTS, Integer.highestOneBit(2 * count - (count == 0 ? 0 : 1)) * 2);
        if (wanted > capacity) {
            capacity = wanted;
            slots = scratch.allocate(8L * capacity).fill(0).address();
        }
        mask = wanted - 1;
        generation++;
        filledStart = -1;
    }

    /** Holds the values of a list that are not null. It costs nothing if that is the list that it holds. */
    public void fill(int start, int length) {
        if (start != filledStart || length != filledLength) {
            clear(length);
            for (int element = start; element < start + length; element++) {
                if (!keys.isNull(element)) {
                    add(element);
                }
            }
            filledStart = start;
            filledLength = length;
        }
    }

    /** Adds a row that is not null, and gives the first that was added with its value. */
    public int add(int element) {
        long slot = slotOf(keys, element);
        if (Raw.getInt(slot) != generation) {
            Raw.putInt(slot, generation);
            Raw.putInt(slot + 4, element);
            return element;
        }
        return Raw.getInt(slot + 4);
    }

    /** The first row that was added with the value of one in another column, or {@link #ABSENT}. */
    public int find(FlatColumn others, int row) {
        long slot = slotOf(others, row);
        return Raw.getInt(slot) == generation ? Raw.getInt(slot + 4) : ABSENT;
    }

    private long slotOf(FlatColumn column, int row) {
        for (long index = hash(column, row); ; index++) {
            long slot = slots + 8 * (index & mask);
            if (Raw.getInt(slot) != generation || equal(keys, Raw.getInt(slot + 4), column, row)) {
                return slot;
            }
        }
    }

    private static long hash(FlatColumn column, int row) {
        Layout layout = column.layout();
        if (layout == Layout.VIEW) {
            return Hashing.mixView(Hashing.SEED, column.address(row));
        }
        return layout == Layout.I128
                ? Hashing.mix(Hashing.ofInteger(Raw.getLong(column.address(row))), Raw.getLong(column.address(row) + 8))
                : Hashing.ofInteger(Normal.read(layout, column.address(), row));
    }
}
