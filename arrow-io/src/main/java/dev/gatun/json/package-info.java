/** Reads and writes JSON Lines, and JSON files that are an array of rows. */
@NullMarked
package dev.gatun.json;

import org.jspecify.annotations.NullMarked;
