package dev.gatun.adapt;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the method behind a lambda, a method reference or any other instance of a functional interface. */
final class Lambdas {
    private Lambdas() {}

    /** Takes an object of {@code code}'s class, and then the arguments in the classes that its author wrote. */
    static MethodHandle method(Class<?> shape, Object code) {
        Method declared = onlyMethod(shape);
        Class<?> owner = code.getClass();
        if (!shape.isInstance(code)) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, owner.getName() + " is no " + shape.getName());
        }
        if (!(owner.isHidden() && code instanceof Serializable)) {
            return on(owner, declared, typeOf(implementation(owner, declared)));
        }
        try {
            SerializedLambda lambda = (SerializedLambda)
                    opened(owner.getDeclaredMethod("writeReplace")).invoke(code);
            MethodType written =
                    MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), owner.getClassLoader());
            MethodType type = unboxed(
                    MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), owner.getClassLoader()),
                    written);
            MethodHandle direct = type.hasPrimitives() ? direct(owner, lambda, written) : null;
            return direct != null && direct.type().equals(type.insertParameterTypes(0, owner))
                    ? direct
                    : on(owner, declared, type);
        } catch (ReflectiveOperationException failure) {
            throw closed(owner, failure);
        }
    }

    /** The method that a reference names, past the generic interface that would box. Null for an unusual reference. */
    private static @Nullable MethodHandle direct(Class<?> owner, SerializedLambda lambda, MethodType written)
            throws ReflectiveOperationException {
        // A reference to a method of an object keeps that object in its one field.
        var captures = owner.getDeclaredFields();
        int kind = lambda.getImplMethodKind();
        boolean isStatic = kind == MethodHandleInfo.REF_invokeStatic;
        if (captures.length != lambda.getCapturedArgCount()
                || captures.length > (isStatic ? 0 : 1)
                || kind == MethodHandleInfo.REF_invokeSpecial
                || kind == MethodHandleInfo.REF_newInvokeSpecial) {
            return null;
        }
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(owner, MethodHandles.lookup());
        Class<?> holder = Class.forName(lambda.getImplClass().replace('/', '.'), false, owner.getClassLoader());
        MethodHandle method;
        try {
            method = (isStatic
                            ? lookup.findStatic(holder, lambda.getImplMethodName(), written)
                            : lookup.findVirtual(holder, lambda.getImplMethodName(), written))
                    .asFixedArity();
        } catch (IllegalAccessException _) {
            // Such as a method that depends on who calls it.
            return null;
        }
        if (captures.length == 0) {
            return MethodHandles.dropArguments(method, 0, owner);
        }
        MethodHandle receiver = lookup.unreflectGetter(captures[0]);
        return MethodHandles.filterArguments(
                method, 0, receiver.asType(MethodType.methodType(method.type().parameterType(0), owner)));
    }

    /** Takes the receiver as the exact class {@code owner}, from which the compiler knows what to inline. */
    static MethodHandle on(Class<?> owner, Method method, MethodType type) {
        try {
            return MethodHandles.lookup()
                    .unreflect(opened(method))
                    .asFixedArity()
                    .asType(type.insertParameterTypes(0, owner));
        } catch (IllegalAccessException failure) {
            throw closed(owner, failure);
        }
    }

    static MethodType typeOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    }

    /** The method of {@code owner} that a generic interface's {@code declared} bridges to, or else that itself. */
    static Method implementation(Class<?> owner, Method declared) {
        List<Method> found = publicMethods(owner, declared.getName()).stream()
                .filter(method -> method.getParameterCount() == declared.getParameterCount())
                .toList();
        return found.size() == 1 ? found.getFirst() : declared;
    }

    static List<Method> publicMethods(Class<?> owner, String name) {
        return Arrays.stream(owner.getMethods())
                .filter(method -> method.getName().equals(name)
                        && !Modifier.isStatic(method.getModifiers())
                        && !method.isBridge())
                .sorted(Comparator.comparing(Method::toString))
                .toList();
    }

    private static Method onlyMethod(Class<?> shape) {
        List<Method> methods = Arrays.stream(shape.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .toList();
        if (methods.size() != 1) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, shape.getName() + " must have exactly one abstract method");
        }
        return methods.getFirst();
    }

    /** {@code type} with a primitive wherever the method as it was {@code written}, after any captures, has one. */
    private static MethodType unboxed(MethodType type, MethodType written) {
        MethodType result =
                written.returnType() == type.unwrap().returnType() ? type.changeReturnType(written.returnType()) : type;
        int shift = written.parameterCount() - type.parameterCount();
        for (int index = Math.max(0, -shift); index < type.parameterCount(); index++) {
            if (written.parameterType(index + shift).isPrimitive()) {
                result = result.changeParameterType(index, type.unwrap().parameterType(index));
            }
        }
        return result;
    }

    /** A public method of a public class needs no opening, and unreflecting refuses any other that was not opened. */
    private static Method opened(Method method) {
        boolean _ = method.trySetAccessible();
        return method;
    }

    private static GatunException closed(Class<?> owner, Exception cause) {
        return new GatunException(
                ErrorCode.INVALID_ARGUMENT,
                "cannot call " + owner.getName() + ": make it public or open its package",
                cause);
    }
}
