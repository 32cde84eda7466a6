/**
 * Arrow arrays in native memory, wherever they come from, and their checked decoding into columns. Uses no class of
 * Arrow's.
 */
@NullMarked
package dev.gatun.arrow.array;

import org.jspecify.annotations.NullMarked;
