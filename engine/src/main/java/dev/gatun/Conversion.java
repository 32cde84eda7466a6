package dev.gatun;

import static dev.gatun.adapt.JavaTypes.require;

import dev.gatun.adapt.JavaTypes;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.Field;
import dev.gatun.type.NestedType;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the values of one column into the Java class that a caller wants, where that loses nothing. */
final class Conversion {
    private final Field field;
    private final Class<?> target;
    private final UnaryOperator<Object> function;

    /** Fails at once if no value of the column could become a {@code target}. */
    Conversion(Field field, java.lang.reflect.Type generic, ZoneId zone) {
        this.field = field;
        this.target = erasure(generic);
        UnaryOperator<Object> found = field.type() instanceof NestedType && target != Object.class
                ? NestedValues.conversion(field, generic, zone)
                : find(
                        JavaValues.classOf(field.type()),
                        MethodType.methodType(target).wrap().returnType(),
                        zone);
        if (found == null) {
            throw failure(ErrorCode.TYPE_MISMATCH, "its type is " + field.type());
        }
        this.function = found;
    }

    static Class<?> erasure(java.lang.reflect.Type type) {
        return switch (type) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> erasure(generic.getRawType());
            case GenericArrayType array ->
                erasure(array.getGenericComponentType()).arrayType();
            case WildcardType wildcard -> erasure(wildcard.getUpperBounds()[0]);
            case TypeVariable<?> variable -> erasure(variable.getBounds()[0]);
            default -> Object.class;
        };
    }

    Class<?> target() {
        return target;
    }

    @Nullable
    Object apply(@Nullable Object value) {
        if (value == null) {
            if (target.isPrimitive()) {
                throw failure(ErrorCode.CONVERSION, "it holds NULL. Use a boxed type or coalesce");
            }
            return null;
        }
        try {
            return function.apply(value);
        } catch (ArithmeticException | NumberFormatException | DateTimeException _) {
            throw failure(ErrorCode.CONVERSION, "its value " + value + " does not fit exactly");
        }
    }

    private GatunException failure(ErrorCode code, String reason) {
        return new GatunException(
                code, "cannot read column \"" + field.name() + "\" as " + target.getSimpleName() + ": " + reason);
    }

    private static @Nullable UnaryOperator<Object> find(Class<?> from, Class<?> to, ZoneId zone) {
        if (from == Void.class || to.isAssignableFrom(from)) {
            return value -> value;
        } else if (Number.class.isAssignableFrom(from)) {
            return toNumber(to);
        } else if (from == Instant.class && to == OffsetDateTime.class) {
            return value -> OffsetDateTime.ofInstant((Instant) value, zone);
        } else if (from == Instant.class && to == ZonedDateTime.class) {
            return value -> ((Instant) value).atZone(zone);
        } else if (from == Interval.class && to == Duration.class) {
            return value -> JavaTypes.toDuration((Interval) value);
        } else if (from == Interval.class && to == Period.class) {
            return value -> JavaTypes.toPeriod((Interval) value);
        } else if (from == Duration.class && to == Interval.class) {
            return value -> JavaTypes.toInterval((Duration) value);
        }
        return null;
    }

    private static @Nullable UnaryOperator<Object> toNumber(Class<?> to) {
        if (to == Long.class) {
            return value -> exact(value).longValueExact();
        } else if (to == Integer.class) {
            return value -> exact(value).intValueExact();
        } else if (to == Short.class) {
            return value -> exact(value).shortValueExact();
        } else if (to == Byte.class) {
            return value -> exact(value).byteValueExact();
        } else if (to == BigInteger.class) {
            return value -> exact(value).toBigIntegerExact();
        } else if (to == BigDecimal.class) {
            return value -> isFloating(value) ? new BigDecimal(value.toString()) : exact(value);
        } else if (to == Double.class) {
            return value -> checked((Number) value, ((Number) value).doubleValue());
        } else if (to == Float.class) {
            return value -> checked((Number) value, ((Number) value).floatValue());
        }
        return null;
    }

    /** A decimal fraction such as 0.1 has no exact binary form: it fits if the result prints as that fraction. */
    private static Number checked(Number value, Number floating) {
        if (isFloating(value)) {
            require(Double.compare(value.doubleValue(), floating.doubleValue()) == 0);
        } else {
            BigDecimal wanted = exact(value);
            require(wanted.compareTo(exact(floating)) == 0
                    || (wanted.scale() > 0 && wanted.compareTo(new BigDecimal(floating.toString())) == 0));
        }
        return floating;
    }

    private static BigDecimal exact(Object number) {
        if (isFloating(number)) {
            return new BigDecimal(((Number) number).doubleValue());
        }
        return switch (number) {
            case BigDecimal decimal -> decimal;
            case BigInteger integer -> new BigDecimal(integer);
            default -> BigDecimal.valueOf(((Number) number).longValue());
        };
    }

    private static boolean isFloating(Object number) {
        return number instanceof Double || number instanceof Float;
    }
}
