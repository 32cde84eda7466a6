/**
 * Turns subqueries into joins, innermost first. The general method is that of Neumann and Kemper, "Unnesting Arbitrary
 * Queries" (BTW 2015). Plans here are not trees: a node that is needed twice is simply the input of two others.
 */
@NullMarked
package dev.gatun.decorrelate;

import org.jspecify.annotations.NullMarked;
