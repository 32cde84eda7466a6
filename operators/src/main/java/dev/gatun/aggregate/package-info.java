/** Parallel aggregation: each task aggregates into partitioned rows, which are then merged a partition at a time. */
@NullMarked
package dev.gatun.aggregate;

import org.jspecify.annotations.NullMarked;
