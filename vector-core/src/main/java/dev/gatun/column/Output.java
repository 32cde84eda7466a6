package dev.gatun.column;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a function or parser puts a result that it does not return, such as a string or null. */
public final class Output {
    private final FlatColumn column;
    private final long data;
    private final Scratch scratch;
    private @Nullable Buffer validity;
    private @Nullable Heap strings;
    private @Nullable Object workspace;
    private long reserved;
    private int row;

    public Output(FlatColumn column, Scratch scratch) {
        this.column = column;
        this.data = column.address();
        this.scratch = scratch;
    }

    /** The row that the next result is for. */
    public void moveTo(int nextRow) {
        row = nextRow;
    }

    /** Makes the result null, whatever the function returns. */
    public void setNull() {
        if (validity == null) {
            validity = Bits.filled(column.size(), true, scratch);
        }
        Bits.set(validity.address(), row, false);
    }

    /** Stores a value of the lane BIT, INT or LONG. */
    public void integer(long value) {
        switch (column.layout()) {
            case BIT -> Bits.put(data, row, (int) value);
            case I32 -> Raw.putInt(data + 4L * row, (int) value);
            default -> Raw.putLong(data + 8L * row, value);
        }
    }

    /** Stores a FLOAT or a DOUBLE. */
    public void floating(double value) {
        if (column.layout() == Layout.F32) {
            Raw.putFloat(data + 4L * row, (float) value);
        } else {
            Raw.putDouble(data + 8L * row, value);
        }
    }

    /** Whether the row's result has been made null. */
    public boolean isNull() {
        return validity != null && !Bits.get(validity.address(), row);
    }

    public void int128(long high, long low) {
        Raw.putLong(data + 16L * row, low);
        Raw.putLong(data + 16L * row + 8, high);
    }

    /** The result is this part of one of the function's arguments, uncopied. */
    public void slice(long address, int length) {
        Views.write(data + 16L * row, address, length);
    }

    /** Where to write a string of at most {@code length} bytes, which {@link #commit} then makes the result. */
    public long reserve(long length) {
        if (length > Integer.MAX_VALUE) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a string of " + length + " bytes is past the 2 GB limit");
        }
        if (strings == null) {
            strings = scratch.hold(new Heap(scratch.pool()));
        }
        reserved = strings.reserve(length);
        return reserved;
    }

    public void commit(int length) {
        Views.writePadded(data + 16L * row, reserved, length);
        if (length > Views.MAX_INLINE) {
            requireNonNull(strings).commit(length);
        }
    }

    public void string(byte[] bytes) {
        Raw.putBytes(reserve(bytes.length), bytes);
        commit(bytes.length);
    }

    /** An object of the function's own that it reuses from row to row, such as a parser. One kind is kept. */
    public <T> T workspace(Class<T> kind, Supplier<T> create) {
        if (!kind.isInstance(workspace)) {
            workspace = create.get();
        }
        return kind.cast(requireNonNull(workspace));
    }

    /** The column, null where the function said so or {@code argumentValidity} does. */
    public FlatColumn finish(@Nullable Buffer argumentValidity, List<Retained> argumentStrings) {
        FlatColumn result = column.withValidity(Bits.bothValid(validity, argumentValidity, column.size(), scratch));
        if (result.layout() != Layout.VIEW) {
            return result;
        }
        List<Retained> owners = new ArrayList<>(argumentStrings);
        if (strings != null) {
            owners.add(strings);
        }
        return result.withStrings(Retained.all(owners));
    }
}
