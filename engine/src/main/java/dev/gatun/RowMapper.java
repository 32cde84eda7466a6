package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Schema;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes an object of each row: a record whose components are found among the columns, or the only column's value. */
final class RowMapper<T> {
    private static final ClassValue<MethodHandle> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected MethodHandle computeValue(Class<?> type) {
            return constructorOf(type);
        }
    };

    private final Class<T> type;
    private final @Nullable MethodHandle constructor;
    private final int[] columns;
    private final Conversion[] conversions;
    private final @Nullable Object[] arguments;

    RowMapper(Class<T> type, Schema schema, ZoneId zone) {
        this.type = type;
        if (type.isRecord() && type != Interval.class) {
            RecordComponent[] components = type.getRecordComponents();
            constructor = CONSTRUCTORS.get(type);
            columns = Arrays.stream(components)
                    .mapToInt(component -> findColumn(component, schema.names()))
                    .toArray();
            conversions = IntStream.range(0, columns.length)
                    .mapToObj(index ->
                            new Conversion(schema.field(columns[index]), components[index].getGenericType(), zone))
                    .toArray(Conversion[]::new);
        } else if (schema.size() == 1) {
            constructor = null;
            columns = new int[] {0};
            conversions = new Conversion[] {new Conversion(schema.field(0), type, zone)};
        } else {
            throw new GatunException(
                    ErrorCode.TYPE_MISMATCH,
                    "%s is not a record, so the result must have one column, but it has %s"
                            .formatted(type.getSimpleName(), schema.names()));
        }
        arguments = new Object[columns.length];
    }

    @SuppressWarnings("unchecked")
    @Nullable
    T map(IntFunction<@Nullable Object> row) {
        for (int index = 0; index < columns.length; index++) {
            arguments[index] = conversions[index].apply(row.apply(columns[index]));
        }
        try {
            return (T) (constructor == null ? arguments[0] : constructor.invokeExact(arguments));
        } catch (Error failure) {
            throw failure;
        } catch (Throwable failure) {
            throw new GatunException(
                    ErrorCode.CONVERSION,
                    "the constructor of " + type.getSimpleName() + " refused a row: " + failure,
                    failure);
        }
    }

    /** The column with exactly the component's name, or else with that name but for case and underscores. */
    private static int findColumn(RecordComponent component, List<String> names) {
        String wanted = component.getName();
        int[] found = matching(names, wanted::equals);
        if (found.length == 0) {
            found = matching(names, name -> name.replace("_", "").equalsIgnoreCase(wanted.replace("_", "")));
        }
        if (found.length != 1) {
            throw new GatunException(
                    ErrorCode.NOT_FOUND,
                    "%s matches component \"%s\" of %s. The columns are %s"
                            .formatted(
                                    found.length == 0 ? "no column" : "more than one column",
                                    wanted,
                                    component.getDeclaringRecord().getSimpleName(),
                                    names));
        }
        return found[0];
    }

    private static int[] matching(List<String> names, Predicate<String> test) {
        return IntStream.range(0, names.size())
                .filter(index -> test.test(names.get(index)))
                .toArray();
    }

    private static MethodHandle constructorOf(Class<?> record) {
        Class<?>[] parameters = Arrays.stream(record.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        try {
            Constructor<?> canonical = record.getDeclaredConstructor(parameters);
            canonical.setAccessible(true);
            return MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asFixedArity()
                    .asSpreader(Object[].class, parameters.length)
                    .asType(MethodType.methodType(Object.class, Object[].class));
        } catch (ReflectiveOperationException | InaccessibleObjectException failure) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "cannot call the constructor of " + record.getName() + ": make it public or open its package",
                    failure);
        }
    }
}
