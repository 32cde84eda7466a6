package dev.gatun.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Packs and unpacks random values of random types. A value is null, a leaf's {@link Value}, or a list of its parts. */
class NestedTest {
    private static final List<Type> LEAVES = List.of(
            PrimitiveType.BOOLEAN,
            PrimitiveType.INTEGER,
            PrimitiveType.BIGINT,
            DecimalType.WIDEST_INTEGER,
            PrimitiveType.FLOAT,
            PrimitiveType.DOUBLE,
            PrimitiveType.INTERVAL,
            PrimitiveType.VARCHAR,
            PrimitiveType.BLOB);
    private static final double[] FLOATS = {
        0.0, -0.0, 1.5, -1.5, -2, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY
    };
    private static final List<String> TEXTS =
            List.of("", "\0", "\0\1", "\1", "\2", "a", "a\0", "é", "more than twelve bytes");
    private static final long DAY = 86_400_000_000_000L;
    private static final int ROWS = 70;

    private final Random random = new Random(4);

    @Test
    void valuesComeBackAsTheyWentInAndTheirBytesOrderAsTheyDo() {
        try (MemoryPool pool = new MemoryPool(1 << 28)) {
            for (int round = 0; round < 300; round++) {
                try (Scratch scratch = new Scratch(pool)) {
                    check(nestedType(3), scratch);
                }
            }
            assertThat(pool.usedBytes()).isZero();
        }
    }

    @Test
    void aTypePastTheLimitsIsRefused() {
        assertThatThrownBy(() -> grow(65, ListType::new)).hasMessageContaining("more than 64 levels");
        assertThat(grow(64, ListType::new).toString()).endsWith("[]".repeat(64));
        assertThatThrownBy(() -> grow(40, type -> new MapType(type, type))).hasMessageContaining("more than 100000");
    }

    private static Type grow(int levels, UnaryOperator<Type> wrap) {
        return Stream.<Type>iterate(PrimitiveType.INTEGER, wrap)
                .skip(levels)
                .findFirst()
                .orElseThrow();
    }

    private void check(Type type, Scratch scratch) {
        List<Object> values = Stream.generate(() -> value(type)).limit(ROWS).toList();
        Buffer chosen = Bits.filled(ROWS, true, scratch);
        for (int dropped = random.nextInt(3) * 30; dropped > 0; dropped--) {
            Bits.set(chosen.address(), random.nextInt(ROWS), false);
        }
        Selection rows = Selection.of(chosen, ROWS, scratch);
        List<Integer> numbers = IntStream.range(0, rows.count())
                .mapToObj(i -> Selection.row(rows.rows(), i))
                .toList();
        List<Object> expected = numbers.stream().map(values::get).toList();
        Column open = column(type, values, scratch);
        FlatColumn packed = Flatten.toLane(open, rows, scratch);
        assertThat(numbers.stream().map(read(packed, rows, scratch)::apply).toList())
                .as("%s", type)
                .isEqualTo(expected);

        long twice = scratch.allocate(8L * rows.count()).address();
        for (int i = 0; i < 2 * rows.count(); i++) {
            Raw.putInt(twice + 4L * i, numbers.get(i / 2));
        }
        Column taken = Flatten.takeAny(open, twice, 2 * rows.count(), scratch);
        IntFunction<Object> repeated = read(taken, Selection.all(taken.size(), scratch), scratch);
        assertThat(IntStream.range(0, rows.count())
                        .mapToObj(i -> repeated.apply(2 * i + 1))
                        .toList())
                .isEqualTo(expected);

        FlatColumn keys = Nested.normal(packed, rows, scratch);
        List<Integer> present =
                numbers.stream().filter(row -> values.get(row) != null).toList();
        for (int left : present) {
            for (int right : present) {
                int order = Integer.signum(compare(values.get(left), values.get(right)));
                if (order != Integer.signum(Views.compare(keys.address(left), keys.address(right)))
                        || order != Integer.signum(Nested.compare(type, packed.address(left), packed.address(right)))) {
                    throw new AssertionError(type + ": " + values.get(left) + " against " + values.get(right));
                }
            }
        }
    }

    private Type nestedType(int depth) {
        Supplier<Type> part = () -> depth > 1 && random.nextBoolean() ? nestedType(depth - 1) : any(LEAVES);
        return switch (random.nextInt(4)) {
            case 0 -> new ListType(part.get());
            case 1 -> new ListType(part.get(), random.nextInt(3));
            case 2 -> new MapType(part.get(), part.get());
            default ->
                new StructType(IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> new Field("f" + i, part.get()))
                        .toList());
        };
    }

    private Object value(Type type) {
        if (random.nextInt(6) == 0) {
            return null;
        }
        return switch (type) {
            case ListType list ->
                Stream.generate(() -> value(list.element()))
                        .limit(list.isFixed() ? list.fixedSize() : random.nextInt(4))
                        .toList();
            case MapType map ->
                Stream.generate(() -> Arrays.asList(value(map.key()), value(map.value())))
                        .limit(random.nextInt(3))
                        .toList();
            case StructType struct -> struct.parts().stream().map(this::value).toList();
            case PrimitiveType.BOOLEAN -> random.nextBoolean() ? Value.TRUE : Value.FALSE;
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE ->
                new Value.Floating(type, FLOATS[random.nextInt(FLOATS.length)]);
            case PrimitiveType.VARCHAR, PrimitiveType.BLOB ->
                new Value.Bytes(type, any(TEXTS).getBytes(StandardCharsets.UTF_8));
            case PrimitiveType.INTERVAL ->
                new Value.Integral(
                        type,
                        Values.toBigInteger(
                                any(List.of(0L, DAY, -DAY, -1L)),
                                any(List.of(0L, 1L, 30L, -30L)) << 32 | Integer.toUnsignedLong(random.nextInt(3) - 1)));
            default -> {
                int bits = random.nextInt(3) * (Layout.of(type).width() * 4 - 1);
                yield new Value.Integral(
                        type, BigInteger.valueOf(random.nextInt(3) - 1L).shiftLeft(bits));
            }
        };
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Null rows are given parts too, as a file's may be, and some children are packed already. */
    private Column column(Type type, List<Object> values, Scratch scratch) {
        int size = values.size();
        if (!(type instanceof NestedType)) {
            return Values.toColumn(
                    type,
                    values.stream()
                            .map(it -> it == null ? new Value.Null(type) : (Value) it)
                            .toList(),
                    scratch);
        }
        Buffer validity = Bits.filled(size, true, scratch);
        List<List<?>> rows = new ArrayList<>();
        for (Object value : values) {
            Bits.set(validity.address(), rows.size(), value != null);
            Object parts = value;
            while (parts == null) {
                parts = value(type);
            }
            rows.add((List<?>) parts);
        }
        if (type instanceof StructType struct) {
            IntFunction<Column> fields = field -> child(
                    struct.parts().get(field),
                    rows.stream().<Object>map(row -> row.get(field)).toList(),
                    scratch);
            return new StructColumn(struct, size, validity, fields);
        }
        Buffer offsets = scratch.allocate(4L * size + 4).fill(0);
        List<Object> elements = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            elements.addAll(rows.get(row));
            Raw.putInt(offsets.address() + 4L * row + 4, elements.size());
        }
        CollectionType list = (CollectionType) type;
        return new ListColumn(list, size, offsets, validity, child(list.element(), elements, scratch));
    }

    private Column child(Type type, List<Object> values, Scratch scratch) {
        Column column = column(type, values, scratch);
        return random.nextInt(4) == 0 ? Flatten.toLane(column, Selection.all(values.size(), scratch), scratch) : column;
    }

    private static IntFunction<Object> read(Column column, Selection rows, Scratch scratch) {
        if (!(column.type() instanceof NestedType)) {
            FlatColumn flat = Flatten.toLane(column, rows, scratch);
            return row -> flat.isNull(row) ? null : Values.read(flat, row);
        }
        Column open = Nested.open(column, rows, scratch);
        if (open instanceof ListColumn list) {
            IntFunction<Object> element = read(list.child(), list.elements(rows, scratch), scratch);
            return row -> list.isNull(row)
                    ? null
                    : IntStream.range(list.start(row), list.end(row))
                            .mapToObj(element)
                            .toList();
        }
        StructColumn struct = (StructColumn) open;
        List<IntFunction<Object>> fields = new ArrayList<>();
        for (int field = struct.type().fields().size() - 1; field >= 0; field--) {
            fields.addFirst(read(struct.field(field, scratch), rows, scratch));
        }
        return row -> struct.isNull(row)
                ? null
                : fields.stream().map(field -> field.apply(row)).toList();
    }

    private static int compare(Object left, Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        return switch (left) {
            case List<?> parts -> Arrays.compare(parts.toArray(), ((List<?>) right).toArray(), NestedTest::compare);
            case Value.Floating number ->
                Double.compare(number.number() + 0.0, ((Value.Floating) right).number() + 0.0);
            case Value.Bytes string -> Arrays.compareUnsigned(string.bytes(), ((Value.Bytes) right).bytes());
            default -> magnitude((Value.Integral) left).compareTo(magnitude((Value.Integral) right));
        };
    }

    private static BigInteger magnitude(Value.Integral value) {
        long low = value.bits().longValue();
        return value.type() == PrimitiveType.INTERVAL
                ? value.bits().shiftRight(64).add(BigInteger.valueOf((30L * (int) low + (low >> 32)) * DAY))
                : value.bits();
    }
}
