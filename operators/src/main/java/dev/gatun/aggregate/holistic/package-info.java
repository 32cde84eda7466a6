/** Aggregates that keep every value, or every different one: quantiles and frequencies. */
@NullMarked
package dev.gatun.aggregate.holistic;

import org.jspecify.annotations.NullMarked;
