package dev.gatun.adapt;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.Parameter;
import dev.gatun.host.ArrayTable;
import dev.gatun.host.RowCode;
import dev.gatun.host.UserCode;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes tables of arrays and of records. */
public final class HeapTables {
    private record Shape(String part, Type type) {}

    private HeapTables() {}

    public static ArrayTable ofArrays(Object... namesAndArrays) {
        check(namesAndArrays.length > 0 && namesAndArrays.length % 2 == 0, "give a name and an array for each column");
        List<ArrayTable.Values> columns = new ArrayList<>();
        int rows = 0;
        for (int at = 0; at < namesAndArrays.length; at += 2) {
            Object name = namesAndArrays[at];
            Object array = namesAndArrays[at + 1];
            check(
                    name instanceof String && array != null && array.getClass().isArray(),
                    "give a name and an array for each column");
            rows = at == 0 ? Array.getLength(array) : rows;
            check(
                    Array.getLength(array) == rows,
                    "column \"%s\" has %d values, but the first has %d".formatted(name, Array.getLength(array), rows));
            columns.add(column(name.toString(), "", array, MethodHandles.arrayElementGetter(array.getClass())));
        }
        return new ArrayTable("Java arrays", rows, columns);
    }

    @SuppressWarnings("unchecked")
    public static <R extends Record> ArrayTable ofRecords(Class<R> type, Collection<? extends R> rows) {
        check(
                type.isRecord() && type.getRecordComponents().length > 0,
                type.getName() + " is no record with components");
        R[] array = rows.toArray((R[]) Array.newInstance(type, 0));
        check(Arrays.stream(array).allMatch(Objects::nonNull), "the rows must not hold null");
        MethodHandle element = MethodHandles.arrayElementGetter(array.getClass());
        List<ArrayTable.Values> columns = new ArrayList<>();
        for (RecordComponent part : type.getRecordComponents()) {
            MethodHandle accessor = Lambdas.on(type, part.getAccessor(), Lambdas.typeOf(part.getAccessor()));
            columns.add(
                    column(part.getName(), part.getName(), array, MethodHandles.filterReturnValue(element, accessor)));
        }
        return new ArrayTable(type.getSimpleName() + " records", array.length, columns);
    }

    /** @param part tells apart the columns that are read from arrays of one class */
    private static ArrayTable.Values column(String name, String part, Object array, MethodHandle element) {
        Class<?> javaClass = element.type().returnType();
        try {
            Type type = typeOf(JavaTypes.family(javaClass), values(array, element));
            RowCode code = RowCode.cached(
                    array.getClass(),
                    new Shape(part, type),
                    () -> ArrayTable.reading(element, JavaTypes.codec(javaClass, type)));
            return new ArrayTable.Values(name, array, code);
        } catch (Throwable failure) {
            throw UserCode.failure("column \"" + name + "\"", failure);
        }
    }

    /** The values that are not null. */
    private static Stream<Object> values(Object array, MethodHandle element) {
        MethodHandle generic = element.asType(MethodType.methodType(Object.class, Object.class, int.class));
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(index -> get(generic, array, index))
                .filter(Objects::nonNull);
    }

    private static Object get(MethodHandle generic, Object array, int index) {
        try {
            return (Object) generic.invokeExact(array, index);
        } catch (Throwable failure) {
            throw UserCode.failure("its accessor", failure);
        }
    }

    /** Decimals and times get the digits that their values need. */
    private static Type typeOf(Parameter family, Stream<Object> values) {
        return switch (family.type()) {
            case DecimalType _ when family == Parameter.DECIMAL -> decimalFor(values);
            case TimeType _ -> new TimeType(resolutionFor(values));
            case TimestampType usual -> new TimestampType(resolutionFor(values), usual.zone());
            default -> family.type();
        };
    }

    private static Resolution resolutionFor(Stream<Object> times) {
        return times.allMatch(time -> ((TemporalAccessor) time).get(ChronoField.NANO_OF_SECOND) % 1000 == 0)
                ? Resolution.MICROSECOND
                : Resolution.NANOSECOND;
    }

    private static Type decimalFor(Stream<Object> numbers) {
        long whole = 1;
        long scale = 0;
        for (Iterator<Object> each = numbers.iterator(); each.hasNext(); ) {
            BigDecimal number = (BigDecimal) each.next();
            whole = Math.max(whole, (long) number.precision() - number.scale());
            scale = Math.max(scale, number.scale());
        }
        if (whole + scale > DecimalType.MAX_PRECISION) {
            throw new GatunException(
                    ErrorCode.OVERFLOW, "its values need " + (whole + scale) + " digits, and a DECIMAL has 38");
        }
        return new DecimalType(
                whole + scale <= DecimalType.MAX_LONG_PRECISION
                        ? DecimalType.MAX_LONG_PRECISION
                        : DecimalType.MAX_PRECISION,
                (int) scale);
    }

    private static void check(boolean valid, String rule) {
        if (!valid) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, rule);
        }
    }
}
