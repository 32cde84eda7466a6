package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.nio.charset.StandardCharsets;

/**
 * One step of a cast, as its method sees it: what to do with a value that does not convert. Each {@code reject}
 * throws, or for TRY_CAST makes the result null and returns a zero for the method to return.
 */
public record CastStep(Type from, Type to, boolean orNull) {
    private static final int QUOTED_BYTES = 100;

    public int reject(long value, Output out) {
        return rejectWide(value >> 63, value, out);
    }

    public int rejectWide(long high, long low, Output out) {
        if (!orNull) {
            throw outOfRange(new Value.Integral(from, Values.toBigInteger(high, low)));
        }
        return asNull(out);
    }

    public int rejectDouble(double value, Output out) {
        if (!orNull) {
            throw outOfRange(new Value.Floating(from, value));
        }
        return asNull(out);
    }

    public int rejectText(long text, int length, Output out) {
        if (!orNull) {
            throw new GatunException(ErrorCode.CONVERSION, "cannot read " + quoted(text, length) + " as " + to);
        }
        return asNull(out);
    }

    /** The start of a text, for a message. */
    static String quoted(long text, int length) {
        String shown = new String(Raw.getBytes(text, Math.min(length, QUOTED_BYTES)), StandardCharsets.UTF_8);
        return "\"" + shown + (length > QUOTED_BYTES ? "..." : "") + "\"";
    }

    private GatunException outOfRange(Value value) {
        return new GatunException(
                ErrorCode.CONVERSION,
                "cannot cast " + TextFormatter.text(value) + " to " + to + ": it is out of range");
    }

    private static int asNull(Output out) {
        out.setNull();
        return 0;
    }
}
