/**
 * Reads CSV. Opening a file finds its {@link dev.gatun.csv.Shape} and its columns' types from a sample. A scan cuts
 * it into blocks of whole lines, which workers turn into tokens and rows, and parses a column when it is asked for.
 */
@NullMarked
package dev.gatun.csv;

import org.jspecify.annotations.NullMarked;
