/** Cuts a CSV file into blocks of whole lines, and finds where their fields end. */
@NullMarked
package dev.gatun.csv.block;

import org.jspecify.annotations.NullMarked;
