package dev.gatun.type;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;

/** A source's type that the engine lacks. A query may use the other columns, and is refused if it reads this one. */
public record OpaqueType(String name) implements Type {
    @Override
    public Lane lane() {
        throw new GatunException(ErrorCode.UNSUPPORTED, "type " + name + " is not supported");
    }

    @Override
    public String toString() {
        return name;
    }
}
