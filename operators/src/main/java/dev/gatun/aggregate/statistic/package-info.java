/** Aggregates of numbers whose state is a few words. */
@NullMarked
package dev.gatun.aggregate.statistic;

import org.jspecify.annotations.NullMarked;
