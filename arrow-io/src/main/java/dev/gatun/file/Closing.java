package dev.gatun.file;

import dev.gatun.error.GatunException;
import java.util.List;

/** Closes several things, so that the failure of one leaks none of the rest. */
public final class Closing {
    private Closing() {}

    /** Closes each in turn, and then throws the first failure. */
    public static void all(List<? extends AutoCloseable> items) {
        GatunException first = null;
        for (AutoCloseable item : items) {
            try {
                item.close();
            } catch (Throwable failure) {
                first = first == null ? GatunException.from(failure) : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
