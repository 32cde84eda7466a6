package dev.gatun.pipeline;

import dev.gatun.error.GatunException;

/** Frees several things, so that the failure of one leaks none of the rest. */
public final class Cleanup {
    private Cleanup() {}

    /** Runs every step, and then throws the first failure. */
    public static void all(Runnable... steps) {
        GatunException first = null;
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (Throwable failure) {
                first = first == null ? GatunException.from(failure) : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
