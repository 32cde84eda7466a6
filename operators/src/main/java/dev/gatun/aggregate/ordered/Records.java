package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.StringRoom;
import dev.gatun.aggregate.holistic.GroupLists;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.RowFlags;
import dev.gatun.row.WideOrder;
import dev.gatun.type.DecimalType;
import dev.gatun.type.NestedType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How some columns of a row are kept as one record, and how records are ordered. A record starts with the row's
 * position, as its chunk and a 48-bit row. Null flags follow, and then each value in 8 or 16 bytes. A null is zero.
 */
final class Records {
    private static final int ROW = 8;
    private static final long ROW_MASK = (1L << 48) - 1;
    private static final int FIRST_FLAG = 8 * ROW + 48;

    private record Field(
            int column,
            Type type,
            Layout layout,
            int offset,
            int flag,
            @Nullable WideOrder wide) {}

    final int bytes;
    private final Place place;
    private final List<SortKey> order;
    private final List<Field> fields = new ArrayList<>();
    private final Field[] keys;

    /** The offsets of the views. */
    private final int[] views;

    /** @param order ends with the position, as that of a place does */
    Records(Place place, List<Integer> values, List<SortKey> order) {
        this.place = place;
        this.order = order;
        List<Integer> keyColumns =
                order.subList(0, order.size() - 1).stream().map(SortKey::column).toList();
        List<Integer> columns =
                Stream.concat(values.stream(), keyColumns.stream()).distinct().toList();
        int offset = 8 * Math.ceilDiv(FIRST_FLAG + columns.size(), Long.SIZE);
        for (int column : columns) {
            Type type = place.types().get(column);
            Layout layout = Layout.of(type);
            WideOrder wide = layout.width() == 16 ? new WideOrder(type) : null;
            fields.add(new Field(column, type, layout, offset, FIRST_FLAG + fields.size(), wide));
            offset += wide == null ? 8 : 16;
        }
        this.bytes = offset;
        this.keys = keyColumns.stream().map(this::field).toArray(Field[]::new);
        this.views = fields.stream()
                .filter(field -> field.layout() == Layout.VIEW)
                .mapToInt(Field::offset)
                .toArray();
    }

    /** Whether anything but the position orders them. */
    boolean hasKeys() {
        return keys.length > 0;
    }

    /** The records of {@code count} int row numbers, side by side. Their strings are the batch's. */
    long pack(Batch batch, long rows, int count, Scratch scratch) {
        long records = scratch.allocate((long) bytes * count).address();
        if (fields.getFirst().offset() > ROW + 8) {
            Raw.fill(records, (long) bytes * count, (byte) 0);
        }
        packPositions(position(batch), rows, count, records);
        for (Field field : fields) {
            Column column =
                    field.type() instanceof NestedType ? batch.flat(field.column()) : batch.column(field.column());
            if (count < batch.size()) {
                column = column instanceof FlatColumn flat
                        ? Flatten.take(flat, rows, count, scratch)
                        : Flatten.takeAny(column, rows, count, scratch);
            }
            pack(field, Flatten.toLane(column, Selection.all(count, scratch), scratch), records);
        }
        return records;
    }

    /** One column of a list of records, whose strings {@code owner} holds. */
    FlatColumn unpack(int column, long records, int count, Retained owner, Scratch scratch) {
        if (column == order.getLast().column()) {
            return positions(records, count, scratch);
        }
        Field field = field(column);
        FlatColumn values = FlatColumn.allocate(field.type(), count, scratch);
        int width = field.layout().width();
        long to = values.address();
        int nulls = 0;
        for (int i = 0; i < count; i++) {
            long value = Raw.getLong(records + 8L * i) + field.offset();
            nulls |= Bits.bit(value - field.offset(), field.flag());
            if (width == 16) {
                WideOrder.copy(value, to + 16L * i);
            } else if (width == 8) {
                Raw.putLong(to + 8L * i, Raw.getLong(value));
            } else if (width == 4) {
                Raw.putInt(to + 4L * i, Raw.getInt(value));
            } else {
                Bits.put(to, i, Raw.getInt(value) & 1);
            }
        }
        values = values.withValidity(
                nulls == 0 ? null : RowFlags.validity(records, count, field.flag(), false, scratch));
        return field.layout() == Layout.VIEW ? values.withStrings(owner) : values;
    }

    /** Makes a record's one value null, and leaves {@code word} in place of its zero. */
    void putUnderNull(long record, long word) {
        Bits.set(record, fields.getFirst().flag(), true);
        Raw.putLong(record + fields.getFirst().offset(), word);
    }

    /** Where a column's value lies in a record. */
    int offset(int column) {
        return field(column).offset();
    }

    GroupLists sorted(GroupLists lists, Retained owner, Run run, Scratch scratch) {
        return lists.sorted(
                order, column -> unpack(column, lists.items(), lists.total(), owner, scratch), run, scratch);
    }

    int compare(long left, long right) {
        for (int index = 0; index < keys.length; index++) {
            int sign = compare(keys[index], order.get(index), left, right);
            if (sign != 0) {
                return sign;
            }
        }
        return isEarlier(left, right) != order.getLast().descending() ? -1 : 1;
    }

    static boolean isEarlier(long left, long right) {
        return isEarlier(left, Raw.getLong(right), Raw.getLong(right + ROW) & ROW_MASK);
    }

    static boolean isEarlier(long record, long chunk, long row) {
        long ownChunk = Raw.getLong(record);
        return ownChunk == chunk ? (Raw.getLong(record + ROW) & ROW_MASK) < row : ownChunk < chunk;
    }

    Accumulators.Position position(Batch batch) {
        return place.position(batch);
    }

    /** Also clears the first null flags. */
    static void setPosition(long record, long chunk, long row) {
        Raw.putLong(record, chunk);
        Raw.putLong(record + ROW, row);
    }

    void copy(long from, long to) {
        for (int at = 0; at != bytes; at += 8) {
            Raw.putLong(to + at, Raw.getLong(from + at));
        }
    }

    /** Copies the strings of records that lie side by side, for good. */
    void own(long records, int count, StateMemory memory) {
        for (int view : views) {
            for (int i = 0; i < count; i++) {
                Views.own(records + (long) bytes * i + view, memory.strings());
            }
        }
    }

    /** The size of a record with what {@link #ownInRooms} keeps after it, which must start as zeros. */
    int bytesWithRooms() {
        return bytes + StringRoom.BYTES * views.length;
    }

    /** Copies the strings of a record that may be replaced many times. */
    void ownInRooms(long record, StateMemory memory) {
        for (int index = 0; index < views.length; index++) {
            StringRoom.own(record + views[index], record + bytes + (long) StringRoom.BYTES * index, memory);
        }
    }

    private Field field(int column) {
        return fields.stream()
                .filter(field -> field.column() == column)
                .findFirst()
                .orElseThrow();
    }

    private void packPositions(Accumulators.Position position, long rows, int count, long records) {
        for (int i = 0; i < count; i++) {
            setPosition(records + (long) bytes * i, position.chunk(), position.row(Selection.row(rows, i)));
        }
    }

    private void pack(Field field, FlatColumn values, long records) {
        int width = field.layout().width();
        long from = values.address();
        for (int i = 0; i < values.size(); i++) {
            long to = records + (long) bytes * i + field.offset();
            if (width == 16) {
                WideOrder.copy(from + 16L * i, to);
            } else {
                Raw.putLong(
                        to,
                        width == 8
                                ? Raw.getLong(from + 8L * i)
                                : width == 4 ? Raw.getInt(from + 4L * i) : Bits.bit(from, i));
            }
        }
        for (int i = 0; values.validity() != null && i < values.size(); i++) {
            if (values.isNull(i)) {
                Bits.set(records + (long) bytes * i, field.flag(), true);
                Raw.putLong(records + (long) bytes * i + field.offset(), 0);
            }
        }
    }

    private static int compare(Field field, SortKey key, long left, long right) {
        boolean leftIsNull = Bits.get(left, field.flag());
        boolean rightIsNull = Bits.get(right, field.flag());
        if (leftIsNull || rightIsNull) {
            return Boolean.compare(leftIsNull != key.nullsFirst(), rightIsNull != key.nullsFirst());
        }
        long first = (key.descending() ? right : left) + field.offset();
        long second = (key.descending() ? left : right) + field.offset();
        return field.wide() != null
                ? field.wide().compare(first, second)
                : Long.compare(Normal.read(field.layout(), first, 0), Normal.read(field.layout(), second, 0));
    }

    private static FlatColumn positions(long records, int count, Scratch scratch) {
        FlatColumn positions = FlatColumn.allocate(DecimalType.WIDEST_INTEGER, count, scratch);
        for (int i = 0; i < count; i++) {
            long record = Raw.getLong(records + 8L * i);
            Raw.putLong(positions.address(i), Raw.getLong(record + ROW) & ROW_MASK);
            Raw.putLong(positions.address(i) + 8, Raw.getLong(record));
        }
        return positions;
    }
}
