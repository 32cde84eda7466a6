package dev.gatun.parquet.write;

import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/** Reads files with parquet-java, as values that mean the same however they were stored: times are nanoseconds. */
final class ParquetJava {
    private ParquetJava() {}

    static ParquetFileReader open(Path file) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification()
                        .build());
    }

    static List<Object> rows(Path file) throws IOException {
        List<Object> rows = new ArrayList<>();
        try (ParquetFileReader reader = open(file)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    rows.add(fields(records.read()));
                }
            }
        }
        return rows;
    }

    /** What {@link #rows} should give for a value of {@link RandomValues}' kind. */
    static Object expected(Object written) {
        return switch (written) {
            case null -> null;
            case List<?> parts -> parts.stream().map(ParquetJava::expected).toList();
            case Value.Floating floating -> floating.number();
            case Value.Bytes bytes -> ByteBuffer.wrap(bytes.bytes());
            case Value.Integral(TimeType type, BigInteger ticks) -> nanos(ticks, type.resolution());
            case Value.Integral(TimestampType type, BigInteger ticks) -> nanos(ticks, type.resolution());
            default -> ((Value.Integral) written).bits();
        };
    }

    private static List<Object> fields(Group group) {
        return IntStream.range(0, group.getType().getFieldCount())
                .mapToObj(field -> field(group, field))
                .toList();
    }

    private static Object field(Group parent, int field) {
        if (parent.getFieldRepetitionCount(field) == 0) {
            return null;
        }
        if (parent.getType().getType(field) instanceof PrimitiveType type) {
            return leaf(parent, field, type);
        }
        Group group = parent.getGroup(field, 0);
        LogicalTypeAnnotation kind = group.getType().getLogicalTypeAnnotation();
        return kind == null
                ? fields(group)
                : IntStream.range(0, group.getFieldRepetitionCount(0))
                        .mapToObj(index -> group.getGroup(0, index))
                        .map(entry -> kind.equals(LogicalTypeAnnotation.listType()) ? field(entry, 0) : fields(entry))
                        .toList();
    }

    private static Object leaf(Group group, int field, PrimitiveType type) {
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(field, 0) ? BigInteger.ONE : BigInteger.ZERO;
            case FLOAT -> Double.valueOf(group.getFloat(field, 0));
            case DOUBLE -> Double.valueOf(group.getDouble(field, 0));
            case INT32 -> integer(group.getInteger(field, 0), Integer.SIZE, meaning);
            case INT64 -> integer(group.getLong(field, 0), Long.SIZE, meaning);
            default -> bytes(group.getBinary(field, 0).getBytes(), meaning);
        };
    }

    private static BigInteger integer(long stored, int bits, LogicalTypeAnnotation meaning) {
        BigInteger value = BigInteger.valueOf(stored);
        return switch (meaning) {
            case LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
            when !integer.isSigned() -> value.mod(BigInteger.ONE.shiftLeft(bits));
            case LogicalTypeAnnotation.TimeLogicalTypeAnnotation time -> nanos(value, resolution(time.getUnit()));
            case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time -> nanos(value, resolution(time.getUnit()));
            case null, default -> value;
        };
    }

    private static Object bytes(byte[] stored, LogicalTypeAnnotation meaning) {
        ByteBuffer ints = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
        return switch (meaning) {
            case LogicalTypeAnnotation.DecimalLogicalTypeAnnotation _ -> new BigInteger(stored);
            case LogicalTypeAnnotation.IntervalLogicalTypeAnnotation _ ->
                RandomValues.interval(ints.getInt(0), ints.getInt(4), Integer.toUnsignedLong(ints.getInt(8)));
            case null, default -> ByteBuffer.wrap(stored);
        };
    }

    private static Resolution resolution(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> Resolution.MILLISECOND;
            case MICROS -> Resolution.MICROSECOND;
            case NANOS -> Resolution.NANOSECOND;
        };
    }

    private static BigInteger nanos(BigInteger ticks, Resolution resolution) {
        return ticks.multiply(BigInteger.valueOf(1_000_000_000 / resolution.ticksPerSecond()));
    }
}
