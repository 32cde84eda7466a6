package dev.gatun.type;

import java.util.List;

/** A type whose values are made of other values, any of which may be null. */
public sealed interface NestedType extends Type permits CollectionType, StructType {
    /** How many lists, structs and maps may lie one inside another. */
    int MAX_DEPTH = 64;

    /** How many types one type may be made of, at all depths together. */
    int MAX_PARTS = 100_000;

    /** The types directly inside: a list's element, a map's key and value, or a struct's fields. */
    List<Type> parts();

    /** While it is computed on as a whole, a nested value is one string of bytes. */
    @Override
    default Lane lane() {
        return Lane.VIEW;
    }
}
