package dev.gatun.differential;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** A table's rows as Arrow batches, in plain or in random encodings. */
final class TableReader extends ArrowReader {
    enum Encodings {
        PLAIN,
        FIXED_DICTIONARIES,
        CHANGING_DICTIONARIES
    }

    private final Table table;
    private final Encodings encodings;
    private final IntSupplier batchRows;
    private final Dice dice;
    private final Schema schema;
    /** For each encoded column, the codes of the rows that its present dictionary covers, from {@code coveredFrom}. */
    private final Map<Integer, List<byte[]>> codes = new HashMap<>();

    private int coveredFrom;
    private int coveredTo = -1;
    private int next;

    TableReader(Table table, Encodings encodings, IntSupplier batchRows, Dice dice, BufferAllocator allocator) {
        super(allocator);
        this.table = table;
        this.encodings = encodings;
        this.batchRows = batchRows;
        this.dice = dice;
        this.schema = new Schema(table.columns().stream().map(this::field).toList());
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        if (next == table.rows() && coveredTo >= 0) {
            return false;
        }
        int end = Math.min(table.rows(), next + batchRows.getAsInt());
        if (end > coveredTo) {
            coveredFrom = next;
            coveredTo = encodings == Encodings.CHANGING_DICTIONARIES
                    ? Math.min(table.rows(), end + dice.oneOf(0, 3 * (end - next)))
                    : table.rows();
            dictionaries.forEach((id, dictionary) -> encode(id.intValue(), dictionary.getVector()));
        }
        for (int column = 0; column < table.columns().size(); column++) {
            fill(
                    root.getVector(column),
                    codes.containsKey(column)
                            ? codes.get(column).subList(next - coveredFrom, end - coveredFrom)
                            : table.columns().get(column).values().subList(next, end));
        }
        root.setRowCount(end - next);
        next = end;
        return true;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {}

    @Override
    protected Schema readSchema() {
        return schema;
    }

    private Field field(Table.Data column) {
        ArrowType type = column.type().arrow();
        if (encodings == Encodings.PLAIN || type instanceof ArrowType.Null) {
            return Field.nullable(column.name(), type);
        }
        ArrowType stored = switch (type) {
            case ArrowType.Utf8 _ -> dice.oneOf(type, ArrowType.LargeUtf8.INSTANCE, ArrowType.Utf8View.INSTANCE);
            case ArrowType.Binary _ -> dice.oneOf(type, ArrowType.LargeBinary.INSTANCE, ArrowType.BinaryView.INSTANCE);
            default -> type;
        };
        // A dictionary has at most two entries for each row.
        int bits = dice.oneOf(table.rows() < 60 ? 8 : table.rows() < 16_000 ? 16 : 32, 32, 64);
        DictionaryEncoding encoding = dice.percent(type instanceof ArrowType.Utf8 ? 50 : 15)
                ? new DictionaryEncoding(
                        table.columns().indexOf(column), false, new ArrowType.Int(bits, dice.percent(70)))
                : null;
        return new Field(column.name(), new FieldType(true, stored, encoding), null);
    }

    /** Makes a dictionary that may hold nulls, duplicates, and entries that no row uses. */
    private void encode(int column, FieldVector dictionary) {
        List<byte[]> values = table.columns().get(column).values();
        int oddities = dice.oneOf(0, 1, 10);
        List<byte[]> entries = new ArrayList<>();
        Map<ByteBuffer, byte[]> known = new HashMap<>();
        List<byte[]> rows = new ArrayList<>();
        for (byte[] value : values.subList(coveredFrom, coveredTo)) {
            ByteBuffer key = value == null ? null : ByteBuffer.wrap(value);
            if (dice.percent(oddities)) {
                entries.add(dice.pick(values));
            }
            if (dice.percent(oddities) || (value != null && !known.containsKey(key))) {
                known.put(key, Domain.integer(BigInteger.valueOf(entries.size())));
                entries.add(value);
            }
            rows.add(value == null && dice.percent(50) ? null : known.get(key));
        }
        fill(dictionary, entries);
        codes.put(column, rows);
    }

    private void fill(FieldVector vector, List<byte[]> values) {
        vector.setInitialCapacity(values.size());
        vector.allocateNew();
        for (int row = 0; row < values.size(); row++) {
            byte[] value = values.get(row);
            if (vector instanceof VariableWidthFieldVector strings && value != null) {
                strings.setSafe(row, value);
            } else if (vector instanceof BitVector bits) {
                bits.set(row, value == null ? dice.below(2) : value[0]);
            } else if (vector instanceof BaseFixedWidthVector fixed) {
                int width = fixed.getTypeWidth();
                // What lies under a null must not matter.
                boolean litter = value == null && encodings != Encodings.PLAIN;
                byte[] stored = value != null ? value : Domain.integer(dice.bits(litter ? 128 : 0));
                fixed.getDataBuffer().setBytes((long) row * width, stored, 0, width);
                fixed.setIndexDefined(row);
            }
            if (value == null) {
                vector.setNull(row);
            }
        }
        vector.setValueCount(values.size());
    }
}
