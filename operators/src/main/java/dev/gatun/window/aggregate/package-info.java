/** Aggregates over a window's frames, each kind by a structure that spares it from reading every row of every frame. */
@NullMarked
package dev.gatun.window.aggregate;

import org.jspecify.annotations.NullMarked;
