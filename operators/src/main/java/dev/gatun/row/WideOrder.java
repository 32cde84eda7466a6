package dev.gatun.row;

import dev.gatun.column.Nested;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;

/** Compares 16-byte values of one type where they lie. */
public final class WideOrder {
    private final Type type;
    private final boolean views;
    private final boolean hasEqualForms;

    public WideOrder(Type type) {
        this.type = type;
        this.views = type.lane() == Lane.VIEW;
        this.hasEqualForms = type == PrimitiveType.INTERVAL || Nested.hasEqualForms(type);
    }

    public int compare(long left, long right) {
        if (views) {
            return hasEqualForms ? Nested.compare(type, left, right) : Views.compare(left, right);
        }
        return hasEqualForms ? Normal.compareIntervals(left, right) : Normal.compareInt128(left, right);
    }

    public boolean equal(long left, long right) {
        boolean sameBits = Raw.getLong(left) == Raw.getLong(right) && Raw.getLong(left + 8) == Raw.getLong(right + 8);
        return sameBits || ((views && !hasEqualForms) ? Views.equal(left, right) : compare(left, right) == 0);
    }

    public static void copy(long from, long to) {
        Raw.putLong(to, Raw.getLong(from));
        Raw.putLong(to + 8, Raw.getLong(from + 8));
    }
}
