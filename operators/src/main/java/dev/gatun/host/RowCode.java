package dev.gatun.host;

import static java.lang.invoke.MethodHandles.collectArguments;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.explicitCastArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.error.GatunException;
import dev.gatun.loop.Slots;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A method of the host program, compiled into a loop that reads its arguments from columns and writes its results to
 * one. The object that it is called on is a parameter, so lambdas of one class share a loop whatever they capture.
 */
public final class RowCode {
    /** Each class keeps the loops around its own methods, so that no cache keeps a class loader alive. */
    private static final ClassValue<Map<Object, RowCode>> COMPILED = new ClassValue<>() {
        @Override
        protected Map<Object, RowCode> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    /** One batch. A validity of 0 stands for no nulls. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Frame(
            Object target,
            long[] values,
            long[] validities,
            long results,
            @Nullable Output output) {}

    private final RowLoop loop;
    private final @Nullable Type resultType;

    /** For each argument, whether a row in which it is null is left out. */
    private final boolean[] strict;

    /**
     * @param body takes the target, the row's number and then a value for each of {@code arguments}
     * @param result null if the body is void
     * @param takesNulls whether a parameter that is not primitive is given nulls
     */
    public RowCode(MethodHandle body, List<Codec> arguments, @Nullable Codec result, boolean takesNulls) {
        this.resultType = result == null ? null : result.type();
        this.strict = new boolean[arguments.size()];
        MethodHandle erased = body.asType(body.type().erase());
        MethodHandle step = dropArguments(erased, 2 + strict.length, Frame.class, int.class);
        for (int index = strict.length - 1; index >= 0; index--) {
            Class<?> parameter = erased.type().parameterType(2 + index);
            strict[index] = parameter.isPrimitive() || !takesNulls;
            step = foldArguments(step, 2 + index, reader(parameter, arguments.get(index), index));
        }
        step = foldArguments(step, 1, dropArguments(MethodHandles.identity(int.class), 0, Frame.class));
        step = foldArguments(step, find(RowCode.class, "target"));
        this.loop = RowLoop.around(
                result == null ? step : foldArguments(writer(erased.type().returnType(), result), step));
    }

    /** The code that {@code owner} keeps under {@code key}, compiled on first use. */
    public static RowCode cached(Class<?> owner, Object key, Supplier<RowCode> compile) {
        return COMPILED.get(owner).computeIfAbsent(key, _ -> compile.get());
    }

    Type resultType() {
        return requireNonNull(resultType);
    }

    boolean isStrict() {
        return IntStream.range(0, strict.length).allMatch(index -> strict[index]);
    }

    /** The results for {@code rows}, which are null where a row was left out. */
    FlatColumn apply(String what, Object target, List<Column> arguments, Selection rows, Scratch scratch) {
        FlatColumn results = FlatColumn.allocate(resultType(), rows.size(), scratch);
        if (results.layout() == Layout.BIT) {
            results.data().fill(0);
        }
        Output output = new Output(results, scratch);
        return output.finish(run(what, target, arguments, rows, results.address(), output, scratch), List.of());
    }

    /** For a void method. */
    void accept(String what, Object target, List<Column> arguments, Selection rows, Scratch scratch) {
        run(what, target, arguments, rows, 0, null, scratch);
    }

    /** Returns a validity in which the rows left out are null. */
    private @Nullable Buffer run(
            String what,
            Object target,
            List<Column> arguments,
            Selection rows,
            long results,
            @Nullable Output output,
            Scratch scratch) {
        Frame frame = new Frame(target, new long[strict.length], new long[strict.length], results, output);
        Buffer called = null;
        for (int index = 0; index < strict.length; index++) {
            FlatColumn values = Flatten.toLane(arguments.get(index), rows, scratch);
            Buffer validity = values.validity();
            frame.values[index] = values.address();
            if (strict[index]) {
                called = Bits.bothValid(called, validity, rows.size(), scratch);
            } else if (validity != null) {
                frame.validities[index] = validity.address();
            }
        }
        Selection defined = rows.and(called, scratch);
        long numbers = defined.rowsUnlessAll();
        UserCode.run(what, scratch.pool(), () -> loop.run(frame, numbers, defined.count()));
        return called;
    }

    /** Takes the frame and a row. */
    private static MethodHandle reader(Class<?> parameter, Codec codec, int argument) {
        if (!parameter.isPrimitive()) {
            return insertArguments(find(RowCode.class, "read"), 0, codec, argument);
        }
        MethodHandle get = slot("get", codec);
        return filterArguments(
                explicitCastArguments(get, get.type().changeReturnType(parameter)),
                0,
                insertArguments(find(RowCode.class, "values"), 0, argument));
    }

    /** Takes a result, the frame and a row. */
    private static MethodHandle writer(Class<?> returned, Codec codec) {
        if (!returned.isPrimitive()) {
            return insertArguments(find(RowCode.class, "write"), 0, codec);
        }
        MethodHandle put = collectArguments(slot("put", codec), 0, find(RowCode.class, "results"))
                .asType(methodType(void.class, Frame.class, int.class, returned));
        return MethodHandles.permuteArguments(put, methodType(void.class, returned, Frame.class, int.class), 1, 2, 0);
    }

    private static MethodHandle slot(String verb, Codec codec) {
        String lane = codec.type().lane().name();
        return find(Slots.class, verb + lane.charAt(0) + lane.substring(1).toLowerCase(Locale.ROOT));
    }

    /** The one method of this name. */
    static MethodHandle find(Class<?> owner, String name) {
        try {
            return MethodHandles.lookup()
                    .unreflect(Arrays.stream(owner.getDeclaredMethods())
                            .filter(method -> method.getName().equals(name))
                            .findAny()
                            .orElseThrow());
        } catch (IllegalAccessException failure) {
            throw GatunException.from(failure);
        }
    }

    static Object target(Frame frame) {
        return frame.target;
    }

    static long values(int argument, Frame frame) {
        return frame.values[argument];
    }

    static long results(Frame frame) {
        return frame.results;
    }

    static @Nullable Object read(Codec codec, int argument, Frame frame, int row) {
        long validity = frame.validities[argument];
        return validity == 0 || Bits.get(validity, row) ? codec.read(frame.values[argument], row) : null;
    }

    static void write(Codec codec, @Nullable Object value, Frame frame, int row) {
        Output output = requireNonNull(frame.output);
        output.moveTo(row);
        codec.write(value, output);
    }
}
