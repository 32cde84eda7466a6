/** The names and types of the functions of numbers. */
@NullMarked
package dev.gatun.function.library.math;

import org.jspecify.annotations.NullMarked;
