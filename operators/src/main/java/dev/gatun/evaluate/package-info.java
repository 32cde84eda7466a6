/** Computes expressions a batch at a time, for the selected rows only, leaving each value at its row. */
@NullMarked
package dev.gatun.evaluate;

import org.jspecify.annotations.NullMarked;
