/** Recursive queries: a step that is run on its own last result until that is empty. */
@NullMarked
package dev.gatun.recursion;

import org.jspecify.annotations.NullMarked;
