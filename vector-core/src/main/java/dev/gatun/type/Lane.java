package dev.gatun.type;

/** The few forms in which loops see values. Integer lanes are signed: an unsigned type takes the next wider one. */
public enum Lane {
    BIT,
    INT,
    LONG,
    INT128,
    FLOAT,
    DOUBLE,
    /** A 16-byte view of the bytes of a string, or of a packed list, struct or map. */
    VIEW
}
