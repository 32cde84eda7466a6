/** The names and types of the functions of strings. */
@NullMarked
package dev.gatun.function.library.text;

import org.jspecify.annotations.NullMarked;
