/** Joins: collecting and indexing the right side, and probing it with the left. */
@NullMarked
package dev.gatun.join;

import org.jspecify.annotations.NullMarked;
