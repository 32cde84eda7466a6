package dev.gatun.type;

/** A type whose values are sequences: a list of elements, or a map, which is a list of its entries. */
public sealed interface CollectionType extends NestedType permits ListType, MapType {
    Type element();
}
