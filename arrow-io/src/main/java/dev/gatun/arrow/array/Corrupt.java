package dev.gatun.arrow.array;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;

/** The error for bytes that break Arrow's rules. Whoever knows the file and column adds them. */
public final class Corrupt {
    private Corrupt() {}

    public static GatunException data(String cause) {
        return new GatunException(ErrorCode.INVALID_DATA, cause);
    }
}
