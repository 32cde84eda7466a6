/** What reading and writing Parquet share: metadata, codecs, and the meaning of a file's schema. */
@NullMarked
package dev.gatun.parquet;

import org.jspecify.annotations.NullMarked;
