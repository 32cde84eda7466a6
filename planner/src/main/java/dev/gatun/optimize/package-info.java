/** Rewrites of the logical plan that keep its rows, and raise no error that the plan as written would not. */
@NullMarked
package dev.gatun.optimize;

import org.jspecify.annotations.NullMarked;
