/** Rows laid out by key in radix partitions, and hash tables over them: the large state of grouping. */
@NullMarked
package dev.gatun.row;

import org.jspecify.annotations.NullMarked;
