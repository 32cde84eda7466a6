/** Showing people the steps that a plan was lowered to, and what they did. */
@NullMarked
package dev.gatun.explain;

import org.jspecify.annotations.NullMarked;
