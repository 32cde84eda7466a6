package dev.gatun.estimate;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.type.PrimitiveType;

/** A function that fails for some rows. */
public final class Failing {
    public static final ScalarFunction INVERT = ScalarFunction.of(
            "invert", PrimitiveType.BIGINT, ScalarFunction.Behavior.CAN_FAIL, Failing.class, "invert");

    private Failing() {}

    public static long invert(long value) {
        if (value == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "cannot invert 0");
        }
        return 3 / value;
    }
}
