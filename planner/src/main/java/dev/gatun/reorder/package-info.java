/** Choosing the order of joins and their build sides by cost. A set of relations is a long, with a bit for each. */
@NullMarked
package dev.gatun.reorder;

import org.jspecify.annotations.NullMarked;
