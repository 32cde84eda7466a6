package dev.gatun.type;

/** A SQL type. {@code toString} gives its SQL name. */
public sealed interface Type
        permits PrimitiveType, DecimalType, TimeType, TimestampType, DurationType, NestedType, OpaqueType {
    /** How values of this type are held while they are computed on. */
    Lane lane();
}
