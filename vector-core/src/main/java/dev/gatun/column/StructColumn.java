package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.StructType;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Structs as a column for each field, loaded when it is first asked for. Retaining it loads them all. */
public final class StructColumn implements Column {
    private final StructType type;
    private final int size;
    private final @Nullable Buffer validity;
    private final IntFunction<Column> loader;
    private final @Nullable Column[] fields;

    /**
     * @param validity as in {@link FlatColumn}
     * @param loader gives a field in any form, of the same size, and defined for the rows for which this column is.
     *     It is called at most once for a field, in any order, and only while this column is borrowed
     */
    public StructColumn(StructType type, int size, @Nullable Buffer validity, IntFunction<Column> loader) {
        this.type = type;
        this.size = size;
        this.validity = validity;
        this.loader = loader;
        this.fields = new Column[type.fields().size()];
    }

    @Override
    public StructType type() {
        return type;
    }

    @Override
    public int size() {
        return size;
    }

    public @Nullable Buffer validity() {
        return validity;
    }

    public boolean isNull(int row) {
        return validity != null && !Bits.get(validity.address(), row);
    }

    /** A field as it is stored, which may hold any bits where the struct is null. */
    public Column child(int index) {
        Column field = fields[index];
        if (field == null) {
            field = loader.apply(index);
            fields[index] = field;
        }
        return field;
    }

    /** A field as SQL reads it: null where the struct is. */
    public Column field(int index, Scratch scratch) {
        return Nested.nullUnless(validity, child(index), scratch);
    }

    public StructColumn withValidity(@Nullable Buffer newValidity) {
        return new StructColumn(type, size, newValidity, this::child);
    }

    /** The structs at {@code count} int row numbers, which must stay as they are while the result is borrowed. */
    public StructColumn take(long rows, int count, Scratch scratch) {
        Buffer valid = Bits.take(validity, rows, count, scratch);
        return new StructColumn(
                type, count, valid, index -> Flatten.takeAny(field(index, scratch), rows, count, scratch));
    }

    @Override
    public void retain() {
        // Loading can fail, and must then leave nothing retained.
        load(this);
        for (int index = 0; index < fields.length; index++) {
            child(index).retain();
        }
        if (validity != null) {
            validity.retain();
        }
    }

    @Override
    public void release() {
        for (int index = 0; index < fields.length; index++) {
            child(index).release();
        }
        if (validity != null) {
            validity.release();
        }
    }

    private static void load(Column column) {
        if (column instanceof ListColumn list) {
            load(list.child());
        } else if (column instanceof StructColumn struct) {
            for (int index = 0; index < struct.fields.length; index++) {
                load(struct.child(index));
            }
        }
    }
}
