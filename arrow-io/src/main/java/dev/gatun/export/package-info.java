/** Writing a query's rows in any format: encoding them in parallel, partitioning them, and publishing all or nothing. */
@NullMarked
package dev.gatun.export;

import org.jspecify.annotations.NullMarked;
