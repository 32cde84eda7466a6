/** Rewrites of single expressions, and what the optimizer needs to know about them. */
@NullMarked
package dev.gatun.optimize.scalar;

import org.jspecify.annotations.NullMarked;
