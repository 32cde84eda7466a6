/** Decodes the levels and values of one Parquet page, which lies in a padded buffer and may be corrupt. */
@NullMarked
package dev.gatun.parquet.page;

import org.jspecify.annotations.NullMarked;
