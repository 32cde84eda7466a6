/** Reads Parquet files: skips by their metadata, deals row groups out in splits, and assembles columns from pages. */
@NullMarked
package dev.gatun.parquet.read;

import org.jspecify.annotations.NullMarked;
