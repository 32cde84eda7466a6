/** Window functions: rows are sorted by partition and order, and each function is computed for a batch at a time. */
@NullMarked
package dev.gatun.window;

import org.jspecify.annotations.NullMarked;
