package dev.gatun.extend;

import static java.util.Objects.requireNonNull;

import dev.gatun.host.UserCode;
import dev.gatun.type.Type;
import java.io.Serializable;
import java.util.concurrent.Callable;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function in Java, for {@code Gatun.registerFunction}. Its SQL types follow from the Java ones. Unless it
 * says otherwise it is impure, is called by many threads at once, and gives NULL, uncalled, where an argument is NULL.
 *
 * <p>Start with one of the static methods. A lambda must state its parameters' types, as in {@code (String s) -> ...}.
 *
 * @param shape the functional interface through which {@code code} is called
 * @param factory if present, makes each worker's own {@code code}
 */
public record JavaFunction(
        Class<?> shape,
        Object code,
        @Nullable Callable<JavaFunction> factory,
        boolean isPure,
        boolean takesNulls,
        @Nullable Type resultType) {

    /** Like its kin, serializable only because that is how a lambda tells its types. Nothing is ever serialized. */
    @FunctionalInterface
    public interface Of0<R extends @Nullable Object> extends Serializable {
        R apply() throws Exception;
    }

    @FunctionalInterface
    public interface Of1<A extends @Nullable Object, R extends @Nullable Object> extends Serializable {
        R apply(A a) throws Exception;
    }

    @FunctionalInterface
    public interface Of2<A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
            extends Serializable {
        R apply(A a, B b) throws Exception;
    }

    @FunctionalInterface
    public interface Of3<
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            extends Serializable {
        R apply(A a, B b, C c) throws Exception;
    }

    @FunctionalInterface
    public interface Of4<
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    D extends @Nullable Object,
                    R extends @Nullable Object>
            extends Serializable {
        R apply(A a, B b, C c, D d) throws Exception;
    }

    public JavaFunction {
        requireNonNull(shape, "shape");
        requireNonNull(code, "code");
    }

    public static JavaFunction ofLong(LongUnaryOperator code) {
        return of(LongUnaryOperator.class, code);
    }

    public static JavaFunction ofDouble(DoubleUnaryOperator code) {
        return of(DoubleUnaryOperator.class, code);
    }

    public static <R> JavaFunction of(Of0<R> code) {
        return of(Of0.class, code);
    }

    public static <A, R> JavaFunction of(Of1<A, R> code) {
        return of(Of1.class, code);
    }

    public static <A, B, R> JavaFunction of(Of2<A, B, R> code) {
        return of(Of2.class, code);
    }

    public static <A, B, C, R> JavaFunction of(Of3<A, B, C, R> code) {
        return of(Of3.class, code);
    }

    public static <A, B, C, D, R> JavaFunction of(Of4<A, B, C, D, R> code) {
        return of(Of4.class, code);
    }

    /** Through any functional interface, such as {@code LongBinaryOperator} or your own: any arity, any primitives. */
    public static <F> JavaFunction of(Class<F> shape, F code) {
        return new JavaFunction(shape, code, null, false, false, null);
    }

    /**
     * A function with state that only one thread uses at a time. {@code factory} is called now, to learn the types, and
     * then for each worker's use of the function in a query. It must give the same lambda or class each time.
     */
    public static JavaFunction perWorker(Callable<JavaFunction> factory) {
        JavaFunction first;
        try {
            first = factory.call();
        } catch (Exception failure) {
            throw UserCode.failure("a function's factory", failure);
        }
        return new JavaFunction(first.shape, first.code, factory, first.isPure, first.takesNulls, first.resultType);
    }

    /**
     * Promises that the result depends on the arguments alone, and that a call has no effect. The engine may then call
     * it while planning, once for repeated uses or values, and on values of rows that the query goes on to drop.
     */
    public JavaFunction pure() {
        return new JavaFunction(shape, code, factory, true, takesNulls, resultType);
    }

    /** Has it called with null for a NULL. A NULL for a primitive parameter still gives NULL without a call. */
    public JavaFunction takingNulls() {
        return new JavaFunction(shape, code, factory, isPure, true, resultType);
    }

    /** States the result's type: a {@code BigDecimal} needs its precision and scale, and a time may need nanoseconds. */
    public JavaFunction returning(Type type) {
        return new JavaFunction(shape, code, factory, isPure, takesNulls, requireNonNull(type, "type"));
    }
}
