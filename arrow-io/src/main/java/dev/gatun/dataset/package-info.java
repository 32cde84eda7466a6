/** Any number of files of one format as one table: finding them, matching their columns, and scanning them. */
@NullMarked
package dev.gatun.dataset;

import org.jspecify.annotations.NullMarked;
