package dev.gatun.store;

/** A column on its way into a chunk, still in borrowed memory. */
record Encoded(StoredColumn column, Bounds bounds) {}
