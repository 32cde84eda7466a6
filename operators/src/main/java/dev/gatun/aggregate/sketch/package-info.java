/** Approximate aggregates, whose states stay small however many rows they see. */
@NullMarked
package dev.gatun.aggregate.sketch;

import org.jspecify.annotations.NullMarked;
