/** From a statement to a plan that can run again: caches, and the pruning of files while names are resolved. */
@NullMarked
package dev.gatun.prepare;

import org.jspecify.annotations.NullMarked;
