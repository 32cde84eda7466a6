package dev.gatun.memory;

import java.util.List;

/** Something that keeps native memory alive. Each {@code retain}, and creation, is matched by one {@code release}. */
public interface Retained {
    /** Keeps nothing alive. */
    Retained NOTHING = all(List.of());

    /** Adds a holder. The caller must itself hold, or have borrowed, this. */
    void retain();

    void release();

    /** Retains and releases all of {@code parts} together. Adds no holder by itself. */
    static Retained all(List<? extends Retained> parts) {
        return new Retained() {
            @Override
            public void retain() {
                parts.forEach(Retained::retain);
            }

            @Override
            public void release() {
                parts.forEach(Retained::release);
            }
        };
    }
}
