/**
 * The registry of scalar functions and casts, and the code that binds each to its argument types. What they compute
 * for a row is in the packages below this one, as plain static methods.
 */
@NullMarked
package dev.gatun.function;

import org.jspecify.annotations.NullMarked;
