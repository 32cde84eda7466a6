package dev.gatun.arrow.array;

import dev.gatun.memory.Retained;

/** An array that may not be unpacked until it is first needed. Thread-safe. */
public interface ArrayHandle extends Retained {
    /** Alive for as long as this handle is held. */
    ArrowArray array();

    /** About how many bytes reading it touches. */
    long bytes();
}
