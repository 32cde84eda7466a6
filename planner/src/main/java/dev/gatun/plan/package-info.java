/** The resolved logical plan, which SQL and DataFrames both become. */
@NullMarked
package dev.gatun.plan;

import org.jspecify.annotations.NullMarked;
