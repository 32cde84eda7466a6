/** The right side of a join at rest: its rows, the index that finds them by key, and the filters made of its keys. */
@NullMarked
package dev.gatun.join.index;

import org.jspecify.annotations.NullMarked;
