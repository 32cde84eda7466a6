package dev.gatun.loop;

import dev.gatun.column.Output;
import dev.gatun.kernel.Arithmetic;
import dev.gatun.type.Type;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function bound to its types: a public static method of a public class, which a generated loop calls for each
 * selected row in which no argument is null.
 *
 * <p>The method's parameters are, in order: one for each of {@code constants}; then the arguments, by lane; then
 * optionally an {@link Output}.
 *
 * <table>
 *   <caption>Lanes as Java values</caption>
 *   <tr><th>lane</th><th>as an argument</th><th>as the result</th></tr>
 *   <tr><td>BIT, INT, LONG, FLOAT, DOUBLE</td><td>boolean, int, long, float, double</td><td>returned</td></tr>
 *   <tr><td>INT128</td><td>long high, long low</td><td>void; {@link Output#int128}</td></tr>
 *   <tr><td>VIEW</td><td>long address, int length</td><td>void; {@link Output#string} and its kin</td></tr>
 * </table>
 *
 * Unless it is volatile or takes or gives strings, it may also be called on the leftover bits of other rows; that
 * result, or exception, is dropped. A string's bytes may be a caller's, changing as they are read, and nothing past them is readable: no length or
 * address may rely on their being valid UTF-8, or on two reads agreeing.
 *
 * @param name as EXPLAIN shows it: a function's name, an operator's symbol, or {@code CAST}
 * @param constants what binding worked out, such as a scale factor or a compiled pattern: boxed primitives, or
 *     immutable objects of a public class with value equality. For a {@link PerWorker}, the method gets what it creates
 */
public record ScalarFunction(
        String name,
        Type resultType,
        Method method,
        List<Object> constants,
        Behavior behavior,
        @Nullable Bulk bulk) {
    /**
     * Says that the method is plain arithmetic on two operands of its result's lane, for floats always and for
     * integers while results are at most 2^{@code safeBits} in magnitude. A batch whose operands prove that goes
     * through a SIMD kernel, with no check per row.
     */
    public record Bulk(Arithmetic operation, int safeBits) {}

    /** What the engine may assume of a function. */
    public enum Behavior {
        /** Never throws. */
        TOTAL,
        /** May throw a {@link GatunException} that names the values. */
        CAN_FAIL,
        /** May give another result each time, or fail. */
        VOLATILE
    }

    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> owner) {
            return Arrays.stream(owner.getMethods())
                    .filter(method -> Modifier.isStatic(method.getModifiers()))
                    .collect(Collectors.groupingBy(Method::getName));
        }
    };

    /** Binds the one public static method of {@code owner} called {@code methodName}. */
    public static ScalarFunction of(
            String name, Type resultType, Behavior behavior, Class<?> owner, String methodName, Object... constants) {
        List<Method> methods = METHODS.get(owner).getOrDefault(methodName, List.of());
        if (methods.size() != 1) {
            throw new IllegalArgumentException(owner + " has " + methods.size() + " methods called " + methodName);
        }
        return new ScalarFunction(name, resultType, methods.getFirst(), List.of(constants), behavior, null);
    }

    public ScalarFunction withBulk(Bulk newBulk) {
        return new ScalarFunction(name, resultType, method, constants, behavior, newBulk);
    }

    public boolean canFail() {
        return behavior != Behavior.TOTAL;
    }

    public boolean isVolatile() {
        return behavior == Behavior.VOLATILE;
    }
}
