/**
 * Handing batches between threads: one ring per producer, and Gather and Gather Merge on the consuming side. Nothing
 * here waits; a side that cannot go on says so and is woken later.
 *
 * <p>Memory order has one vocabulary. A side <em>publishes</em> its cursor with a release store, and the other
 * <em>refreshes</em> its cached copy with an acquire load. A side <em>announces</em> a wait with a volatile store and
 * then refreshes; the other publishes, fences, and then <em>checks</em> for the announcement. One of the two must
 * see the other, so no wake-up is lost.
 */
@NullMarked
package dev.gatun.exchange;

import org.jspecify.annotations.NullMarked;
