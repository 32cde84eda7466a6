/** Sorting: each task sorts its rows on normalised keys, or checks that they are sorted, and Gather Merge does the rest. */
@NullMarked
package dev.gatun.sort;

import org.jspecify.annotations.NullMarked;
