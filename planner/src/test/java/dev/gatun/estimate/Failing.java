package dev.gatun.estimate;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
/** A function that fails for some rows. */
public final class Failing {
    private Failing() {}

    public static long invert(long value) {
        if (value == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "cannot invert 0");
        }
        return 3 / value;
    }
}
