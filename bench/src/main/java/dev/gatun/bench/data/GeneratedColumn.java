package dev.gatun.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;

/**
 * A column of a generated table, and how it gets its value from a row of type {@code R}.
 *
 * @param entries the dictionary that the values are codes into; empty for a plain column
 */
record GeneratedColumn<R>(String name, ArrowType type, List<String> entries, Setter<R> setter) {
    @FunctionalInterface
    interface Setter<R> {
        void set(FieldVector vector, int index, R row);
    }

    static <R> GeneratedColumn<R> integer(String name, ToLongFunction<R> value) {
        return plain(name, MinorType.INT.getType(), whole(value));
    }

    static <R> GeneratedColumn<R> bigint(String name, ToLongFunction<R> value) {
        return plain(name, MinorType.BIGINT.getType(), whole(value));
    }

    static <R> GeneratedColumn<R> money(String name, int digits, ToLongFunction<R> cents) {
        return plain(
                name,
                new ArrowType.Decimal(digits, 2, 128),
                (vector, index, row) -> ((DecimalVector) vector).setSafe(index, cents.applyAsLong(row)));
    }

    static <R> GeneratedColumn<R> real(String name, ToDoubleFunction<R> value) {
        return plain(
                name,
                MinorType.FLOAT8.getType(),
                (vector, index, row) -> ((Float8Vector) vector).setSafe(index, value.applyAsDouble(row)));
    }

    static <R> GeneratedColumn<R> date(String name, ToIntFunction<R> day) {
        return plain(
                name,
                MinorType.DATEDAY.getType(),
                (vector, index, row) -> ((DateDayVector) vector).setSafe(index, day.applyAsInt(row)));
    }

    static <R> GeneratedColumn<R> timestamp(String name, ToLongFunction<R> micros) {
        return plain(
                name,
                MinorType.TIMESTAMPMICRO.getType(),
                (vector, index, row) -> ((TimeStampVector) vector).setSafe(index, micros.applyAsLong(row)));
    }

    static <R> GeneratedColumn<R> text(String name, Function<R, String> value) {
        return plain(
                name,
                MinorType.VARCHAR.getType(),
                (vector, index, row) ->
                        ((VarCharVector) vector).setSafe(index, value.apply(row).getBytes(UTF_8)));
    }

    static <R> GeneratedColumn<R> dictionary(String name, List<String> entries, ToLongFunction<R> code) {
        return new GeneratedColumn<>(name, MinorType.INT.getType(), entries, whole(code));
    }

    GeneratedColumn<R> nullWhen(Predicate<R> isNull) {
        return new GeneratedColumn<>(name, type, entries, (vector, index, row) -> {
            if (isNull.test(row)) {
                vector.setNull(index);
            } else {
                setter.set(vector, index, row);
            }
        });
    }

    private static <R> GeneratedColumn<R> plain(String name, ArrowType type, Setter<R> setter) {
        return new GeneratedColumn<>(name, type, List.of(), setter);
    }

    private static <R> Setter<R> whole(ToLongFunction<R> value) {
        return (vector, index, row) -> ((BaseIntVector) vector).setWithPossibleTruncate(index, value.applyAsLong(row));
    }
}
