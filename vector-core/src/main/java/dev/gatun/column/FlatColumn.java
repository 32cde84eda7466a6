package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One value per row, as Arrow lays them out. It is <em>narrow</em> (or wide) when {@code layout} is not
 * {@code Layout.of(type)}, and in <em>lane form</em> when it is.
 *
 * @param data the values. Numbers may be in foreign memory; bits and views are always the engine's own
 * @param validity a pooled bitmap, set where the row is not null; absent when no row is null
 * @param strings keeps alive the bytes that views point to
 */
public record FlatColumn(
        Type type,
        Layout layout,
        int size,
        Buffer data,
        @Nullable Buffer validity,
        Retained strings) implements Column {
    public FlatColumn {
        if (data.size() < layout.bytes(size) || (validity != null && validity.size() < Bits.bytes(size))) {
            throw new IllegalArgumentException("a buffer is too short for " + size + " rows of " + layout);
        }
    }

    /** A column without views. */
    public FlatColumn(Type type, Layout layout, int size, Buffer data, @Nullable Buffer validity) {
        this(type, layout, size, data, validity, Retained.NOTHING);
    }

    /** A column in lane form, with no nulls and its values yet to be written. */
    public static FlatColumn allocate(Type type, int size, Scratch scratch) {
        Layout layout = Layout.of(type);
        return new FlatColumn(type, layout, size, scratch.allocate(layout.bytes(size)), null);
    }

    public long address() {
        return data.address();
    }

    /** Where the value of {@code row} starts, in any layout but bits. */
    public long address(int row) {
        return data.address() + (long) row * layout.width();
    }

    public boolean isNull(int row) {
        return validity != null && !Bits.get(validity.address(), row);
    }

    /** {@code count} rows from {@code start}. Only bitmaps are copied. */
    public FlatColumn slice(int start, int count, Scratch scratch) {
        Buffer values = layout == Layout.BIT
                ? Bits.slice(data, start, count, scratch)
                : data.slice(layout.bytes(start), layout.bytes(count));
        Buffer valid = validity == null ? null : Bits.slice(validity, start, count, scratch);
        return new FlatColumn(type, layout, count, values, valid, strings);
    }

    public FlatColumn withValidity(@Nullable Buffer newValidity) {
        return new FlatColumn(type, layout, size, data, newValidity, strings);
    }

    public FlatColumn withStrings(Retained newStrings) {
        return new FlatColumn(type, layout, size, data, validity, newStrings);
    }

    /** The same bits as another type, for a cast that changes no value. */
    public FlatColumn withType(Type newType) {
        return new FlatColumn(newType, layout, size, data, validity, strings);
    }

    @Override
    public void retain() {
        data.retain();
        strings.retain();
        if (validity != null) {
            validity.retain();
        }
    }

    @Override
    public void release() {
        data.release();
        strings.release();
        if (validity != null) {
            validity.release();
        }
    }
}
