/** The names and types of the functions of dates, times and intervals. */
@NullMarked
package dev.gatun.function.library.time;

import org.jspecify.annotations.NullMarked;
