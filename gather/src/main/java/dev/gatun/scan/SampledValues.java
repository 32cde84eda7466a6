package dev.gatun.scan;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.Arrays;
import java.util.BitSet;

/** One column of a sample, on the heap: the bytes of its values end to end, with long strings cut short. */
final class SampledValues {
    private static final int LONGEST_STRING = 128;

    private final Type type;
    private final Layout layout;
    private final BitSet nulls = new BitSet();
    private final BitSet trues = new BitSet();
    private final short[] lengths;
    private byte[] bytes;
    private int used;
    private int size;

    SampledValues(Type type, int capacity) {
        this.type = type;
        this.layout = Layout.of(type);
        this.lengths = new short[layout == Layout.VIEW ? capacity : 0];
        this.bytes = new byte[capacity * layout.width()];
    }

    int size() {
        return size;
    }

    /** Adds the first {@code count} rows of a column in lane form. */
    void append(FlatColumn column, int count) {
        if (layout != Layout.VIEW && layout != Layout.BIT) {
            appendBytes(column.address(), count * layout.width());
        }
        for (int row = 0; row < count; row++, size++) {
            if (column.isNull(row)) {
                nulls.set(size);
            } else if (layout == Layout.BIT) {
                trues.set(size, Bits.get(column.address(), row));
            } else if (layout == Layout.VIEW) {
                lengths[size] = (short) Math.min(Views.length(column.address(row)), LONGEST_STRING);
                appendBytes(Views.bytes(column.address(row)), lengths[size]);
            }
        }
    }

    SampledValues trimmed() {
        bytes = Arrays.copyOf(bytes, used);
        return this;
    }

    FlatColumn toColumn(Scratch scratch) {
        Buffer data = layout == Layout.BIT ? bitmap(trues, scratch) : scratch.allocate(used);
        Raw.putBytes(data.address(), bytes);
        Buffer validity = nulls.isEmpty() ? null : Bits.not(bitmap(nulls, scratch), size, scratch);
        if (layout != Layout.VIEW) {
            return new FlatColumn(type, layout, size, data, validity);
        }
        FlatColumn views = FlatColumn.allocate(type, size, scratch);
        long text = data.address();
        for (int row = 0; row < size; row++) {
            Views.write(views.address(row), text, lengths[row]);
            text += lengths[row];
        }
        return views.withValidity(validity).withStrings(data);
    }

    private Buffer bitmap(BitSet bits, Scratch scratch) {
        Buffer bitmap = Bits.filled(size, false, scratch);
        Raw.putBytes(bitmap.address(), bits.toByteArray());
        return bitmap;
    }

    private void appendBytes(long address, int length) {
        if (used + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (used + length));
        }
        System.arraycopy(Raw.getBytes(address, length), 0, bytes, used, length);
        used += length;
    }
}
