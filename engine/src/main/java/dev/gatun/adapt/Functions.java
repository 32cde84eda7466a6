package dev.gatun.adapt;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.extend.JavaAggregate;
import dev.gatun.extend.JavaFunction;
import dev.gatun.function.Parameter;
import dev.gatun.host.Codec;
import dev.gatun.host.HostAggregate;
import dev.gatun.host.HostFunction;
import dev.gatun.host.RowCode;
import dev.gatun.type.Type;
import dev.gatun.typing.UserFunctions.Form;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes overloads of Java functions and aggregates. Their types are checked now, and loops made at their first use. */
public final class Functions {
    private static final int MOST_ARGUMENTS = 64;

    /** All that a loop depends on, besides the class that keeps it. */
    private record Shape(
            Object method, List<Type> arguments, @Nullable Type result, boolean takesNulls) {}

    private Functions() {}

    public static Form<ColumnFunction> scalar(String name, JavaFunction function) {
        MethodHandle method = Lambdas.method(function.shape(), function.code());
        Codec result = JavaTypes.results(method.type().returnType(), function.resultType());
        MethodHandle body = MethodHandles.dropArguments(method, 1, int.class);
        Callable<Object> targets = () -> target(function);
        return new Form<>(parameters(method), types -> {
            RowCode code = RowCode.cached(
                    function.code().getClass(),
                    new Shape(function.shape(), types, result.type(), function.takesNulls()),
                    () -> new RowCode(body, codecs(method, types), result, function.takesNulls()));
            return new HostFunction(name, code, targets, !function.isPure());
        });
    }

    public static <S extends JavaAggregate<S, ?>> List<Form<AggregateFunction>> aggregate(
            String name, Supplier<S> factory) {
        S sample = requireNonNull(factory.get(), "state");
        Class<?> owner = sample.getClass();
        Class<?> returned = Lambdas.publicMethods(owner, "result").stream()
                .filter(method -> method.getParameterCount() == 0)
                .<Class<?>>map(Method::getReturnType)
                .findFirst()
                .orElse(Object.class);
        States<S> states = new States<>(factory, JavaTypes.results(returned, sample.resultType()));
        boolean takesNulls = sample.takesNulls();
        List<Method> adders = Lambdas.publicMethods(owner, "add");
        if (adders.isEmpty() || adders.stream().anyMatch(add -> add.getParameterCount() == 0)) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    owner.getName() + " needs public methods called add, each with a parameter");
        }
        List<Form<AggregateFunction>> overloads = new ArrayList<>();
        for (Method add : adders) {
            MethodHandle method = Lambdas.on(owner, add, Lambdas.typeOf(add).changeReturnType(void.class));
            overloads.add(new Form<>(parameters(method), types -> {
                RowCode code = RowCode.cached(
                        owner,
                        new Shape(add, types, null, takesNulls),
                        () -> new RowCode(HostAggregate.adding(method), codecs(method, types), null, takesNulls));
                return new HostAggregate(name, code, states);
            }));
        }
        return overloads;
    }

    private static Object target(JavaFunction function) throws Exception {
        Callable<JavaFunction> factory = function.factory();
        Object code = factory == null ? function.code() : factory.call().code();
        if (code.getClass() != function.code().getClass()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "its factory must give the same lambda each time");
        }
        return code;
    }

    private static List<Parameter> parameters(MethodHandle method) {
        if (method.type().parameterCount() - 1 > MOST_ARGUMENTS) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a function takes at most " + MOST_ARGUMENTS + " arguments");
        }
        return method.type().parameterList().stream()
                .skip(1)
                .map(JavaTypes::family)
                .toList();
    }

    private static List<Codec> codecs(MethodHandle method, List<Type> types) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> JavaTypes.codec(method.type().parameterType(1 + index), types.get(index)))
                .toList();
    }

    private record States<S extends JavaAggregate<S, ?>>(Supplier<S> factory, Codec results)
            implements HostAggregate.States {
        @Override
        public Object create() {
            return requireNonNull(factory.get(), "state");
        }

        @Override
        @SuppressWarnings("unchecked")
        public void merge(Object target, Object source) throws Exception {
            ((S) target).merge((S) source);
        }

        @Override
        public @Nullable Object result(Object state) throws Exception {
            return ((JavaAggregate<?, ?>) state).result();
        }
    }
}
