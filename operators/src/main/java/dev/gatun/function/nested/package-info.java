/** The functions that build lists, structs and maps and take them apart, a column at a time. */
@NullMarked
package dev.gatun.function.nested;

import org.jspecify.annotations.NullMarked;
