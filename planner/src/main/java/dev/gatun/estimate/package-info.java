/** Guessing how many rows each node of a plan gives. A wrong guess costs time, and never changes an answer. */
@NullMarked
package dev.gatun.estimate;

import org.jspecify.annotations.NullMarked;
