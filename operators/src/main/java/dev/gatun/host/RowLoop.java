package dev.gatun.host;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** A loop over rows. Each {@link RowCode} has a class of its own, so that its one call is inlined. */
interface RowLoop {
    /** @param rows the address of the row numbers, or 0 for the first {@code count} */
    void run(RowCode.Frame frame, long rows, int count) throws Throwable;

    /** @param step takes the frame and a row's number */
    static RowLoop around(MethodHandle step) {
        try (InputStream template = requireNonNull(RowLoop.class.getResourceAsStream("RowLoopTemplate.class"))) {
            // Hidden, and held by nothing but its instance, so that it unloads with the code that it calls.
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(template.readAllBytes(), step, true)
                    .lookupClass();
            return (RowLoop) copy.getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException failure) {
            throw GatunException.from(failure);
        }
    }
}
