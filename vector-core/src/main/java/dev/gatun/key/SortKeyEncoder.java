package dev.gatun.key;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import java.util.List;

/**
 * Turns a row's sort columns into one BLOB whose bytes order as the row does, so that a merge compares
 * bytes and knows no types. Each part is a byte that places nulls, then the value big-endian with its sign flipped,
 * inverted if descending. A string ends with a zero byte, which its content is shifted or escaped to avoid. So no
 * key is a prefix of another.
 */
public final class SortKeyEncoder {
    private static final long ONE_PER_BYTE = 0x0101_0101_0101_0101L;
    /** Parts are written as whole words, which spill into this much room after each key. */
    private static final int SLACK = 8;

    private final List<SortKey> keys;

    public SortKeyEncoder(List<SortKey> keys) {
        this.keys = List.copyOf(keys);
    }

    /** The batch with its keys as one more column, as Gather Merge takes them. */
    public Batch withKeys(Batch batch, Scratch scratch) {
        Batch.Loader loader = (column, _, _) -> column < batch.width() ? batch.flat(column) : encode(batch, scratch);
        return new Batch(batch.width() + 1, batch.selection(), loader, scratch);
    }

    /** The keys of the batch's selected rows, in place. */
    public FlatColumn encode(Batch batch, Scratch scratch) {
        Selection selection = batch.selection();
        int count = selection.count();
        long rows = selection.rows();
        List<FlatColumn> columns = keys.stream()
                .map(key -> Normal.ofWide(batch.flat(key.column()), selection, scratch))
                .toList();

        long starts = scratch.allocate(8L * count).address();
        Buffer bytes = layOut(columns, rows, count, starts, scratch);
        long ends = scratch.allocate(8L * count).address();
        Raw.copy(starts, ends, 8L * count);
        for (int index = 0; index < keys.size(); index++) {
            writePart(columns.get(index), keys.get(index), rows, count, ends);
        }

        FlatColumn result = FlatColumn.allocate(PrimitiveType.BLOB, batch.size(), scratch);
        for (int i = 0; i < count; i++) {
            long start = Raw.getLong(starts + 8L * i);
            long length = Raw.getLong(ends + 8L * i) - start;
            if (length > Integer.MAX_VALUE) {
                throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "the sort keys of one row exceed 2 GB");
            }
            Views.writePadded(result.address(Selection.row(rows, i)), start, (int) length);
        }
        return result.withStrings(bytes);
    }

    /** Gives each row room for its longest possible key, and writes where that starts. */
    private static Buffer layOut(List<FlatColumn> columns, long rows, int count, long starts, Scratch scratch) {
        Raw.fill(starts, 8L * count, (byte) 0);
        long fixed = SLACK;
        for (FlatColumn column : columns) {
            fixed += 1
                    + (column.layout() == Layout.VIEW
                            ? 1
                            : Math.max(column.layout().width(), Long.BYTES));
            if (column.layout() == Layout.VIEW) {
                addLengths(column, rows, count, starts);
            }
        }
        Buffer bytes = scratch.allocate(fixed * count + sum(starts, count));
        long next = bytes.address();
        for (int i = 0; i < count; i++) {
            long variable = Raw.getLong(starts + 8L * i);
            Raw.putLong(starts + 8L * i, next);
            next += fixed + variable;
        }
        return bytes;
    }

    private static long sum(long values, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Raw.getLong(values + 8L * i);
        }
        return sum;
    }

    private static void addLengths(FlatColumn column, long rows, int count, long lengths) {
        long worstGrowth = column.type() != PrimitiveType.VARCHAR ? 2 : 1;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            if (!column.isNull(row)) {
                long at = lengths + 8L * i;
                Raw.putLong(at, Raw.getLong(at) + worstGrowth * Views.length(column.address(row)));
            }
        }
    }

    private static void writePart(FlatColumn column, SortKey key, long rows, int count, long ends) {
        long invert = key.descending() ? -1 : 0;
        byte nullMark = (byte) (key.nullsFirst() ? 0 : 2);
        Lane lane = column.type().lane();
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            long at = Raw.getLong(ends + 8L * i);
            boolean isNull = column.isNull(row);
            Raw.putByte(at, isNull ? nullMark : 1);
            Raw.putLong(ends + 8L * i, isNull ? at + 1 : writeValue(column, lane, row, invert, at + 1));
        }
    }

    /** Returns where the value ends. */
    private static long writeValue(FlatColumn column, Lane lane, int row, long invert, long at) {
        long value = column.address(row);
        return switch (lane) {
            case BIT -> writeSigned((long) Bits.bit(column.address(), row) << 56, 1, invert, at);
            case INT -> writeSigned((long) Raw.getInt(value) << 32, 4, invert, at);
            case LONG -> writeSigned(Raw.getLong(value), 8, invert, at);
            case INT128 -> {
                long middle = writeSigned(Raw.getLong(value + 8), 8, invert, at);
                yield writeSigned(Raw.getLong(value) ^ Long.MIN_VALUE, 8, invert, middle);
            }
            case FLOAT -> writeSigned(Normal.ofDouble(Raw.getFloat(value)), 8, invert, at);
            case DOUBLE -> writeSigned(Normal.ofDouble(Raw.getDouble(value)), 8, invert, at);
            case VIEW -> {
                long end = column.type() != PrimitiveType.VARCHAR
                        ? writeBlob(Views.bytes(value), Views.length(value), invert, at)
                        : writeText(Views.bytes(value), Views.length(value), invert, at);
                Raw.putByte(end, (byte) invert);
                yield end + 1;
            }
        };
    }

    /** Writes the top {@code length} bytes of {@code value}. */
    private static long writeSigned(long value, int length, long invert, long at) {
        Raw.putLong(at, Long.reverseBytes(value ^ Long.MIN_VALUE ^ invert));
        return at + length;
    }

    /** UTF-8 has no byte above 0xF4, so adding one to each frees zero and carries nothing. */
    private static long writeText(long text, int length, long invert, long at) {
        int whole = length & -8;
        for (long done = 0; done != whole; done += 8) {
            Raw.putLong(at + done, (Raw.getLong(text + done) + ONE_PER_BYTE) ^ invert);
        }
        Raw.putLong(at + whole, (Memory.readShort(text + whole, length - whole) + ONE_PER_BYTE) ^ invert);
        return at + length;
    }

    /** Bytes 0 and 1 become 1 1 and 1 2. */
    private static long writeBlob(long blob, int length, long invert, long at) {
        long next = at;
        for (int i = 0; i < length; i++) {
            int value = Byte.toUnsignedInt(Raw.getByte(blob + i));
            if (value <= 1) {
                Raw.putByte(next++, (byte) (1 ^ invert));
                value++;
            }
            Raw.putByte(next++, (byte) (value ^ invert));
        }
        return next;
    }
}
