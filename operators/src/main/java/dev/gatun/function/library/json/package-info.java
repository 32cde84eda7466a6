/** The definitions of the functions that read and write JSON. */
@NullMarked
package dev.gatun.function.library.json;

import org.jspecify.annotations.NullMarked;
