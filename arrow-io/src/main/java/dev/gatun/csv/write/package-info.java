/** Writes CSV: for programs, so that it reads back as the same values, and for spreadsheets. */
@NullMarked
package dev.gatun.csv.write;

import org.jspecify.annotations.NullMarked;
