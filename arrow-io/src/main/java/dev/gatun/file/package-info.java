/**
 * What a file format implements and is lent. To read, a {@link dev.gatun.file.ReadFormat} opens a file as a table,
 * whose scans deal out splits. To write, a {@link dev.gatun.file.WriteFormat} encodes pieces and appends them.
 * {@link dev.gatun.file.Formats} lists them all. A format sees one file at a time.
 */
@NullMarked
package dev.gatun.file;

import org.jspecify.annotations.NullMarked;
