/** Writing Parquet: batches are shredded into leaves, and each leaf becomes the pages of a column chunk. */
@NullMarked
package dev.gatun.parquet.write;

import org.jspecify.annotations.NullMarked;
