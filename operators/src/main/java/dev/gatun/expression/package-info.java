/** Typed scalar expressions over the columns of a batch: what to compute, not how. */
@NullMarked
package dev.gatun.expression;

import org.jspecify.annotations.NullMarked;
