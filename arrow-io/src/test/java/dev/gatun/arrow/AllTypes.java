package dev.gatun.arrow;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Seeded rows of every Arrow type that a result can have. */
final class AllTypes {
    private static final String[] PIECES = {"a", "Z", " ", "é", "€", "😀", "twelve bytes"};

    private AllTypes() {}

    static VectorSchemaRoot random(int rows, long seed, BufferAllocator allocator) {
        List<ArrowType> types = new ArrayList<>(List.of(
                ArrowType.Null.INSTANCE,
                ArrowType.Bool.INSTANCE,
                ArrowType.Utf8.INSTANCE,
                ArrowType.Binary.INSTANCE,
                new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE),
                new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE),
                new ArrowType.Decimal(15, 2, 128),
                new ArrowType.Decimal(38, 10, 128),
                new ArrowType.Date(DateUnit.DAY),
                new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO)));
        for (int bits = 8; bits <= 64; bits *= 2) {
            types.add(new ArrowType.Int(bits, true));
            types.add(new ArrowType.Int(bits, false));
        }
        for (TimeUnit unit : TimeUnit.values()) {
            types.add(new ArrowType.Time(unit, unit == TimeUnit.SECOND || unit == TimeUnit.MILLISECOND ? 32 : 64));
            types.add(new ArrowType.Timestamp(unit, null));
            types.add(new ArrowType.Timestamp(unit, "Asia/Tokyo"));
            types.add(new ArrowType.Duration(unit));
        }
        VectorSchemaRoot root = VectorSchemaRoot.create(
                new Schema(types.stream()
                        .map(type -> Field.nullable(type.toString(), type))
                        .toList()),
                allocator);
        Random random = new Random(seed);
        root.setRowCount(rows);
        for (FieldVector vector : root.getFieldVectors()) {
            vector.reset();
            for (int row = 0; row < rows; row++) {
                // The first rows have no nulls, so that validity starts in the middle of a block.
                if (row < rows / 3 || random.nextInt(5) > 0) {
                    set(vector, row, random);
                }
            }
        }
        root.setRowCount(rows);
        return root;
    }

    private static void set(FieldVector vector, int row, Random random) {
        switch (vector) {
            case BitVector bits -> bits.set(row, random.nextInt(2));
            case VarCharVector text -> {
                StringBuilder value = new StringBuilder();
                random.ints(random.nextInt(7), 0, PIECES.length).forEach(piece -> value.append(PIECES[piece]));
                text.setSafe(row, value.toString().getBytes(StandardCharsets.UTF_8));
            }
            case VarBinaryVector binary -> binary.setSafe(row, bytes(random.nextInt(30), random));
            case DecimalVector decimals -> {
                BigInteger size = new BigInteger(3 * decimals.getPrecision(), random);
                decimals.set(row, new BigDecimal(random.nextBoolean() ? size : size.negate(), decimals.getScale()));
            }
            case BaseFixedWidthVector fixed -> {
                int width = fixed.getTypeWidth();
                byte[] value = bytes(width, random);
                if (vector.getField().getType() instanceof ArrowType.Time
                        || vector.getField().getType() instanceof ArrowType.Timestamp) {
                    Arrays.fill(value, 2, width, (byte) 0);
                }
                fixed.getDataBuffer().setBytes((long) row * width, value);
                fixed.setIndexDefined(row);
            }
            default -> {}
        }
    }

    private static byte[] bytes(int length, Random random) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
