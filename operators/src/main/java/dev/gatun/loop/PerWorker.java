package dev.gatun.loop;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Scratch;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/**
 * A constant of a {@link ScalarFunction} that stands for state: each worker creates its own, and passes that to the
 * method in this one's place. Like any constant it needs value equality, so it is best a record.
 */
public interface PerWorker {
    /** An object of a public class. {@code lasting} gives and holds native memory for as long as it is used. */
    Object create(Scratch lasting);

    /** State from the one public constructor of {@code kind}, which takes nothing or the lasting {@link Scratch}. */
    static PerWorker of(Class<?> kind) {
        return new Constructed(kind);
    }

    /** See {@link #of}. */
    record Constructed(Class<?> kind) implements PerWorker {
        @Override
        public Object create(Scratch lasting) {
            Constructor<?> constructor = kind.getConstructors()[0];
            try {
                return constructor.getParameterCount() == 0
                        ? constructor.newInstance()
                        : constructor.newInstance(lasting);
            } catch (InvocationTargetException failure) {
                throw GatunException.from(requireNonNull(failure.getCause()));
            } catch (ReflectiveOperationException failure) {
                throw GatunException.from(failure);
            }
        }
    }
}
