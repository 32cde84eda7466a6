/** Conversions of one row's value between types, to and from text above all. The text forms are DuckDB's. */
@NullMarked
package dev.gatun.function.cast;

import org.jspecify.annotations.NullMarked;
