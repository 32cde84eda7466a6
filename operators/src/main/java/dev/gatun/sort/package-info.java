/** Sorting and top-N: tasks sort runs that fit the cache, and the runs are put together a range of keys at a time. */
@NullMarked
package dev.gatun.sort;

import org.jspecify.annotations.NullMarked;
