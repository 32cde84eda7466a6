package dev.gatun.file;

import java.util.Optional;
import dev.gatun.type.Type;
/** The type that holds every value of two others exactly. */
public final class CommonTypes {
    private CommonTypes() {}

    public static Optional<Type> lossless(Type first, Type second) {
        return first.equals(second) ? Optional.of(first) : Optional.empty();
    }
}
