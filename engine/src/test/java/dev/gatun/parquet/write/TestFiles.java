package dev.gatun.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.column.Values;
import dev.gatun.column.Widths;
import dev.gatun.file.Options;
import dev.gatun.file.Output;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Drives the writer with rows of {@link RandomValues}' kind, in batches of every form and selection. */
final class TestFiles {
    private final Random random;
    private final Scratch scratch;

    private TestFiles(Random random, Scratch scratch) {
        this.random = random;
        this.scratch = scratch;
    }

    /** Fails if any memory is left held, even after an error. */
    static void write(Path file, Schema schema, List<? extends List<?>> rows, Map<String, ?> options, Random random)
            throws IOException {
        ParquetWriter writer = new ParquetWriter(schema, Options.of(options));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        WriteFormat.Appender<EncodedGroup> appender = writer.appender(new Output() {
            @Override
            public void write(MemorySegment more) {
                bytes.writeBytes(more.toArray(ValueLayout.JAVA_BYTE));
            }

            @Override
            public long position() {
                return bytes.size();
            }
        });
        try (MemoryPool pool = new MemoryPool(1L << 30)) {
            try (WriteFormat.Encoder<EncodedGroup> encoder = writer.encoder(pool);
                    Scratch scratch = new Scratch(pool)) {
                for (int start = 0; start < rows.size(); ) {
                    int groupEnd = Math.min(rows.size(), start + writer.pieceRows());
                    while (start < groupEnd) {
                        int end = Math.min(groupEnd, start + 1 + random.nextInt(1 << random.nextInt(15)));
                        encoder.add(new TestFiles(random, scratch).batch(schema, rows.subList(start, end)), scratch);
                        scratch.reset();
                        start = end;
                    }
                    appender.append(scratch.hold(encoder.finish(scratch)));
                }
            } finally {
                assertThat(pool.usedBytes()).isZero();
            }
        }
        appender.finish();
        Files.write(file, bytes.toByteArray());
    }

    /** Some rows stand twice, and only the second is selected. */
    private Batch batch(Schema schema, List<? extends List<?>> rows) {
        boolean filtered = random.nextInt(3) == 0;
        List<List<?>> all = new ArrayList<>();
        Buffer selected = Bits.filled(2 * rows.size(), false, scratch);
        for (List<?> row : rows) {
            if (filtered && random.nextBoolean()) {
                all.add(rows.get(random.nextInt(rows.size())));
            }
            Bits.set(selected.address(), all.size(), true);
            all.add(row);
        }
        List<Column> columns = IntStream.range(0, schema.size())
                .mapToObj(index -> column(schema.field(index).type(), part(all, index)))
                .toList();
        return Batch.of(columns, Selection.of(selected, all.size(), scratch), scratch);
    }

    private Column column(Type type, List<?> values) {
        Column column = switch (type) {
            case StructType struct ->
                new StructColumn(
                        struct,
                        values.size(),
                        validity(values),
                        index -> column(struct.parts().get(index), part(values, index)));
            case CollectionType collection -> list(collection, values);
            default ->
                leaf(
                        type,
                        values.stream()
                                .map(value -> value == null ? new Value.Null(type) : (Value) value)
                                .toList());
        };
        return random.nextInt(5) == 0 ? Flatten.toLane(column, Selection.all(values.size(), scratch), scratch) : column;
    }

    private Column list(CollectionType type, List<?> lists) {
        Buffer offsets = scratch.allocate(4L * lists.size() + 4).fill(0);
        List<Object> elements = new ArrayList<>();
        for (int row = 0; row < lists.size(); row++) {
            if (lists.get(row) instanceof List<?> list) {
                elements.addAll(list);
            }
            offsets.segment().setAtIndex(ValueLayout.JAVA_INT, row + 1L, elements.size());
        }
        Column child = type instanceof MapType map
                ? new StructColumn(
                        map.element(),
                        elements.size(),
                        null,
                        index -> column(map.parts().get(index), part(elements, index)))
                : column(type.element(), elements);
        return new ListColumn(type, lists.size(), offsets, validity(lists), child);
    }

    private Column leaf(Type type, List<Value> values) {
        if (random.nextBoolean()) {
            return Values.toColumn(type, values, scratch);
        }
        Map<Value, Integer> entries = new LinkedHashMap<>();
        boolean nullCodes = random.nextBoolean();
        List<Value> codes = values.stream()
                .map(value -> nullCodes && value instanceof Value.Null
                        ? new Value.Null(PrimitiveType.INTEGER)
                        : Value.of(PrimitiveType.INTEGER, entries.computeIfAbsent(value, _ -> entries.size())))
                .toList();
        FlatColumn dictionary = Values.toColumn(type, List.copyOf(entries.keySet()), scratch);
        if (entries.size() == 1 && !nullCodes) {
            return new ConstantColumn(dictionary, values.size());
        }
        FlatColumn ints = Values.toColumn(PrimitiveType.INTEGER, codes, scratch);
        Layout narrow = entries.size() <= 256 ? Layout.U8 : Layout.I32;
        return new DictionaryColumn(
                Widths.convert(ints, narrow, Selection.all(codes.size(), scratch), scratch), dictionary);
    }

    private Buffer validity(List<?> values) {
        Buffer bits = Bits.filled(values.size(), true, scratch);
        for (int row = 0; row < values.size(); row++) {
            Bits.set(bits.address(), row, values.get(row) != null);
        }
        return bits;
    }

    private static List<Object> part(List<?> wholes, int index) {
        return wholes.stream()
                .<Object>map(whole -> whole == null ? null : ((List<?>) whole).get(index))
                .toList();
    }
}
