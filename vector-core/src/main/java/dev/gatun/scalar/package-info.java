/** Arithmetic on single values, which functions and file formats share: exact numbers, the calendar and time zones. */
@NullMarked
package dev.gatun.scalar;

import org.jspecify.annotations.NullMarked;
