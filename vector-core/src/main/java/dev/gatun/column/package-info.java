/** Columns, batches and selections, and the steps that change their form without changing their values. */
@NullMarked
package dev.gatun.column;

import org.jspecify.annotations.NullMarked;
