/** Aggregates that follow an order of the rows: they keep the first few, or all of them. */
@NullMarked
package dev.gatun.aggregate.ordered;

import org.jspecify.annotations.NullMarked;
