/** The names and types of the functions of lists, structs and maps. */
@NullMarked
package dev.gatun.function.library.nested;

import org.jspecify.annotations.NullMarked;
