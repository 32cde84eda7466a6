/** Making the sorted streams that Gather Merge reads: by sorting each task's rows, or checking that they are sorted. */
@NullMarked
package dev.gatun.sort;

import org.jspecify.annotations.NullMarked;
