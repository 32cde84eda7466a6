/** The unresolved plan that SQL and DataFrames both build: names are still names, and nothing has a type yet. */
@NullMarked
package dev.gatun.syntax;

import org.jspecify.annotations.NullMarked;
