/** In-memory tables: their versions, how rows are added to them, and their scans and statistics. */
@NullMarked
package dev.gatun.table;

import org.jspecify.annotations.NullMarked;
