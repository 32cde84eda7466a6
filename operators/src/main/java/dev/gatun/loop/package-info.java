/** Scalar functions, each a plain static method, and the loops that are generated around them. */
@NullMarked
package dev.gatun.loop;

import org.jspecify.annotations.NullMarked;
