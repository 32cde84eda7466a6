/** What the writers of text share: each column is made into cells of text, and the cells are joined into lines. */
@NullMarked
package dev.gatun.lines;

import org.jspecify.annotations.NullMarked;
