/** Conversions of one row's value between types other than text. */
@NullMarked
package dev.gatun.function.cast;

import org.jspecify.annotations.NullMarked;
