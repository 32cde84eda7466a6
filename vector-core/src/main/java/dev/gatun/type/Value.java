package dev.gatun.type;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One typed value on the heap, as a plan holds it. Never used per row. */
public sealed interface Value {
    Value TRUE = new Integral(PrimitiveType.BOOLEAN, BigInteger.ONE);
    Value FALSE = new Integral(PrimitiveType.BOOLEAN, BigInteger.ZERO);

    Type type();

    static Value of(Type type, long bits) {
        return new Integral(type, BigInteger.valueOf(bits));
    }

    static Value of(String text) {
        return new Bytes(PrimitiveType.VARCHAR, text.getBytes(StandardCharsets.UTF_8));
    }

    record Null(Type type) implements Value {}

    /** A value of the bit or an integer lane, as that lane holds it: 0 or 1, an unscaled decimal, days, ticks. */
    record Integral(Type type, BigInteger bits) implements Value {}

    /** A FLOAT or DOUBLE. */
    record Floating(Type type, double number) implements Value {}

    /** A VARCHAR or BLOB. The array is never changed. */
    record Bytes(Type type, byte[] bytes) implements Value {
        public String text() {
            return new String(bytes, StandardCharsets.UTF_8);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Bytes that && type.equals(that.type) && Arrays.equals(bytes, that.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return type == PrimitiveType.VARCHAR ? text() : HexFormat.of().formatHex(bytes);
        }
    }
}
