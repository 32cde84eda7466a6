/** SQL text to the unresolved plan: the parser, and the binders of its parse tree. */
@NullMarked
package dev.gatun.sql;

import org.jspecify.annotations.NullMarked;
