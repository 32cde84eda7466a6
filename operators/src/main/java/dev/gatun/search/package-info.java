/** Searching sorted keys, a batch of probes at a time: for indexes, range joins and ASOF joins. */
@NullMarked
package dev.gatun.search;

import org.jspecify.annotations.NullMarked;
