/** Dates, times, timestamps and intervals for one row, in the proleptic Gregorian calendar. */
@NullMarked
package dev.gatun.function.time;

import org.jspecify.annotations.NullMarked;
