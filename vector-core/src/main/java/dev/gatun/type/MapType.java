package dev.gatun.type;

import java.util.List;

/** Entries in the order in which they were given. No key is null. */
public record MapType(Type key, Type value) implements CollectionType {
    public MapType {
        Nesting.check(List.of(key, value));
    }

    /** An entry, which is never null. */
    @Override
    public StructType element() {
        return StructType.of(new Field("key", key), new Field("value", value));
    }

    @Override
    public List<Type> parts() {
        return List.of(key, value);
    }

    @Override
    public String toString() {
        return "MAP(" + key + ", " + value + ")";
    }
}
