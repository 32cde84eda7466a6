/** The built-in functions' names and types, in a package for each family. */
@NullMarked
package dev.gatun.function.library;

import org.jspecify.annotations.NullMarked;
