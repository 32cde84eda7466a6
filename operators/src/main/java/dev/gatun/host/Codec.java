package dev.gatun.host;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.loop.Slots;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;
import java.time.DateTimeException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the values of one SQL type as objects of one class. Loops reach a primitive without either function.
 */
public record Codec(Class<?> javaClass, Type type, Reader reader, BiConsumer<Object, Output> writer) {
    /** Reads a row that is not null, of a column in lane form. */
    @FunctionalInterface
    public interface Reader {
        Object read(long values, int row);
    }

    /** Makes an object of the two words of a 128-bit value. */
    @FunctionalInterface
    public interface Wide<T> {
        T of(long high, long low);
    }

    public static Codec ofBooleans(Type type) {
        return new Codec(Boolean.class, type, Slots::getBit, (value, out) -> out.integer((Boolean) value ? 1 : 0));
    }

    public static Codec ofFloating(Type type) {
        BiConsumer<Object, Output> writer = (value, out) -> out.floating(((Number) value).doubleValue());
        return type.lane() == Lane.FLOAT
                ? new Codec(Float.class, type, Slots::getFloat, writer)
                : new Codec(Double.class, type, Slots::getDouble, writer);
    }

    /** For the lanes INT and LONG. {@code write} must give a value that the type holds. */
    public static <T> Codec ofIntegers(Class<T> kind, Type type, LongFunction<T> read, ToLongFunction<T> write) {
        Reader reader = type.lane() == Lane.INT
                ? (values, row) -> read.apply(Slots.getInt(values, row))
                : (values, row) -> read.apply(Slots.getLong(values, row));
        return new Codec(kind, type, reader, (value, out) -> out.integer(write.applyAsLong(kind.cast(value))));
    }

    public static <T> Codec ofWide(Class<T> kind, Type type, Wide<T> read, BiConsumer<T, Output> write) {
        return new Codec(
                kind,
                type,
                (values, row) -> read.of(Slots.getHigh(values, row), Slots.getLow(values, row)),
                (value, out) -> write.accept(kind.cast(value), out));
    }

    public static Codec ofBytes(Type type) {
        return new Codec(
                byte[].class,
                type,
                (views, row) -> Views.toArray(views + (long) Views.BYTES * row),
                (value, out) -> out.string((byte[]) value));
    }

    /** The same values as another class, converted from and to this one's, {@code own}. */
    public <S, T> Codec map(Class<S> own, Class<T> kind, Function<S, T> read, Function<T, S> write) {
        return new Codec(
                kind,
                type,
                (values, row) -> read.apply(own.cast(reader.read(values, row))),
                (value, out) -> writer.accept(write.apply(kind.cast(value)), out));
    }

    public Object read(FlatColumn column, int row) {
        return read(column.address(), row);
    }

    Object read(long values, int row) {
        try {
            return reader.read(values, row);
        } catch (ArithmeticException | DateTimeException | IllegalArgumentException failure) {
            throw new GatunException(
                    ErrorCode.CONVERSION,
                    "a " + type + " is no " + javaClass.getSimpleName() + ": " + failure.getMessage(),
                    failure);
        }
    }

    public void write(@Nullable Object value, Output out) {
        if (value == null) {
            out.setNull();
            return;
        }
        try {
            writer.accept(value, out);
        } catch (ArithmeticException | DateTimeException failure) {
            throw new GatunException(ErrorCode.CONVERSION, value + " does not fit " + type + " exactly", failure);
        }
    }
}
