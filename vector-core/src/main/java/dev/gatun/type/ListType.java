package dev.gatun.type;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.List;

/** @param fixedSize how many elements every value has, or {@link #ANY_SIZE} */
public record ListType(Type element, int fixedSize) implements CollectionType {
    public static final int ANY_SIZE = -1;

    public ListType {
        if (fixedSize < ANY_SIZE) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a list cannot have " + fixedSize + " elements");
        }
        Nesting.check(List.of(element));
    }

    public ListType(Type element) {
        this(element, ANY_SIZE);
    }

    public boolean isFixed() {
        return fixedSize != ANY_SIZE;
    }

    @Override
    public List<Type> parts() {
        return List.of(element);
    }

    @Override
    public String toString() {
        return element + (isFixed() ? "[" + fixedSize + "]" : "[]");
    }
}
