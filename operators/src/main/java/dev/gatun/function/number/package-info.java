/** Arithmetic on one row's numbers. A 128-bit integer is two longs, the high word first. */
@NullMarked
package dev.gatun.function.number;

import org.jspecify.annotations.NullMarked;
