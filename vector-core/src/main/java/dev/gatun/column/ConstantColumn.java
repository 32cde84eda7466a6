package dev.gatun.column;

import dev.gatun.type.Type;

/** The same value in every row: the one row of {@code value}, which is in lane form. */
public record ConstantColumn(FlatColumn value, int size) implements Column {
    public boolean isNull() {
        return value.isNull(0);
    }

    @Override
    public Type type() {
        return value.type();
    }

    @Override
    public void retain() {
        value.retain();
    }

    @Override
    public void release() {
        value.release();
    }
}
